package server

import (
	"reflect"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// noCacheWait exempts a request from a client's read-your-writes consistency. A tracker allows for
// cache lag by itself. Such a client would start a second informer for our unstructured writes,
// and fail a dry-run create, whose answer has no resourceVersion.
//
// It sets the field by name, because controller-runtime v0.23 does not have it.
type noCacheWait struct{}

func (noCacheWait) ApplyToGet(o *client.GetOptions)       { disableConsistency(o) }
func (noCacheWait) ApplyToCreate(o *client.CreateOptions) { disableConsistency(o) }
func (noCacheWait) ApplyToPatch(o *client.PatchOptions)   { disableConsistency(o) }
func (noCacheWait) ApplyToDelete(o *client.DeleteOptions) { disableConsistency(o) }

func disableConsistency(options any) {
	if field := reflect.ValueOf(options).Elem().FieldByName("DisableReadYourWritesConsistency"); field.Kind() == reflect.Bool {
		field.SetBool(true)
	}
}
