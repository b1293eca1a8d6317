package server

import (
	"reflect"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// NoCacheWait exempts a request from a client's read-your-writes consistency. A tracker allows for cache lag by itself.
// Such a client would start an informer for each kind that we read or write, even one in DisableFor. It would also fail
// a dry-run create, whose answer has no resourceVersion, and at random a read of the cache under a cancelled context.
type NoCacheWait struct{}

// ApplyToGet implements client.GetOption.
func (NoCacheWait) ApplyToGet(o *client.GetOptions) { exemptGet(o) }

// ApplyToList implements client.ListOption.
func (NoCacheWait) ApplyToList(o *client.ListOptions) { exemptList(o) }

// ApplyToCreate implements client.CreateOption.
func (NoCacheWait) ApplyToCreate(o *client.CreateOptions) { exemptCreate(o) }

// ApplyToPatch implements client.PatchOption.
func (NoCacheWait) ApplyToPatch(o *client.PatchOptions) { exemptPatch(o) }

// ApplyToDelete implements client.DeleteOption.
func (NoCacheWait) ApplyToDelete(o *client.DeleteOptions) { exemptDelete(o) }

var (
	exemptGet    = exemption[client.GetOptions]()
	exemptList   = exemption[client.ListOptions]()
	exemptCreate = exemption[client.CreateOptions]()
	exemptPatch  = exemption[client.PatchOptions]()
	exemptDelete = exemption[client.DeleteOptions]()
)

// exemption finds the field by its name, because controller-runtime v0.23 does not have it.
func exemption[Options any]() func(*Options) {
	field, exists := reflect.TypeFor[Options]().FieldByName("DisableReadYourWritesConsistency")
	return func(o *Options) {
		if exists {
			reflect.ValueOf(o).Elem().FieldByIndex(field.Index).SetBool(true)
		}
	}
}
