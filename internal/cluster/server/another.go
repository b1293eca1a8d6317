package server

import "github.com/hashdrift/hashdrift/internal/model/object"

// AnothersError is about an object that is written for the sake of a child, such as its parent or one of its claims.
// It keeps the name apart, for an event that may not quote the error.
type AnothersError struct {
	// Name is the object's, such as "Pod shop/db-0".
	Name string
	Err  error
}

func (e *AnothersError) Error() string { return e.Name + ": " + e.Err.Error() }

func (e *AnothersError) Unwrap() error { return e.Err }

// AboutAnother returns err as an [*AnothersError] about this object, or nil if it is nil.
func (c *Client) AboutAnother(err error) error {
	if err == nil {
		return nil
	}
	return &AnothersError{object.Name(c.GVK.Kind, c.Key), err}
}
