package drift

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Unstructured returns an apply configuration, such as one from k8s.io/client-go/applyconfigurations, as a desired object.
// That has just the fields which were set, so an explicit false or zero is written and kept.
func Unstructured(config runtime.ApplyConfiguration) (*unstructured.Unstructured, error) {
	desired := &unstructured.Unstructured{}
	text, err := json.Marshal(config)
	if err == nil {
		err = json.Unmarshal(text, &desired.Object)
	}
	if err == nil {
		_, err = object.Kind(desired)
	}
	if err != nil {
		return nil, fmt.Errorf("the apply configuration %T: %w", config, err)
	}
	return desired, nil
}
