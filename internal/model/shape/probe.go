package shape

import (
	"reflect"
	"unsafe"
)

// Most fields of an API struct are unset: a Volume has thirty pointers and uses
// one. Asking reflect about each would take half of a digest's time, so this
// file, the only one that uses unsafe, reads the one word that tells, and strings.

// Address is the address of a struct value.
type Address struct{ base unsafe.Pointer }

// AddressOf returns the address of an addressable struct.
func AddressOf(v reflect.Value) Address { return Address{unsafe.Pointer(v.UnsafeAddr())} }

// Unset tells whether the field is certain to be left out of the struct at a, which must be of the field's own type.
func (f *Field) Unset(a Address) bool {
	return f.probed && *(*uintptr)(unsafe.Add(a.base, f.probe)) == 0
}

// Text returns the value of a String field of the struct at a.
func (f *Field) Text(a Address) string {
	return *(*string)(unsafe.Add(a.base, f.offset))
}

// locate finds the word that is zero when the field is unset, if it has one: a pointer, or a length.
func (f *Field) locate(parent reflect.Type) {
	if f.Index == nil {
		return
	}
	t := parent
	f.offset = 0
	for _, i := range f.Index {
		f.offset += t.Field(i).Offset
		t = t.Field(i).Type
	}
	switch f.probe = f.offset; t.Kind() {
	case reflect.Pointer, reflect.Map:
		f.probed = true
	case reflect.String, reflect.Slice:
		f.probe += unsafe.Sizeof(uintptr(0))
		f.probed = f.Omit == Blank || f.Omit == Empty
	}
}
