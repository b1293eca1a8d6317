package hash

import (
	"errors"
	"reflect"

	"github.com/mitchellh/hashstructure/v2"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Structure returns what hashstructure.Hash(obj, hashstructure.FormatV2, nil)
// does, which many operators keep in an annotation. It is here to recognize
// those. It cannot see a change from 1Gi to 8Gi, so prefer [Of].
func Structure(obj runtime.Object) (uint64, error) {
	if err := object.Usable(obj); err != nil {
		return 0, err
	}
	const maxDepth = 3000 // hashstructure itself would overflow the stack
	if deeper(reflect.ValueOf(obj), maxDepth) {
		return 0, errors.New("the value is cyclic or nested too deep")
	}
	return hashstructure.Hash(obj, hashstructure.FormatV2, nil)
}

// deeper tells whether v's exported parts nest more than limit levels.
func deeper(v reflect.Value, limit int) bool {
	if limit == 0 {
		return true
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return deeper(v.Elem(), limit-1)
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && deeper(value, limit-1) {
				return true
			}
		}
	case reflect.Map, reflect.Slice, reflect.Array:
		for _, value := range v.Seq2() {
			if deeper(value, limit-1) {
				return true
			}
		}
	}
	return false
}
