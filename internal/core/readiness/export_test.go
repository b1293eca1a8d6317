package readiness

import (
	"reflect"
	"runtime"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func nameOf(rule any) string {
	name := runtime.FuncForPC(reflect.ValueOf(rule).Pointer()).Name()
	return name[strings.LastIndex(name, ".")+1:]
}

// RuleNames lists the rules by the names of their methods.
func RuleNames() (names []string) {
	for _, rule := range rules {
		names = append(names, nameOf(rule))
	}
	return names
}

// DecidingRule names the rule that gives the verdict on an object. It is empty if kstatus does.
func DecidingRule(obj *unstructured.Unstructured, now time.Time) string {
	for _, rule := range rules {
		if _, applies := rule(subject{obj, obj.GroupVersionKind(), now}); applies {
			return nameOf(rule)
		}
	}
	return ""
}
