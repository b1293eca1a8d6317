package prune

import (
	"reflect"
	"runtime"
	"strings"
)

func nameOf(rule any) string {
	name := runtime.FuncForPC(reflect.ValueOf(rule).Pointer()).Name()
	return name[strings.LastIndex(name, ".")+1:]
}

// RuleNames lists the rules by the names of their methods.
func RuleNames() (names []string) {
	for _, rule := range rules {
		names = append(names, nameOf(rule.applies))
	}
	return names
}

// DecidingRule names the rule that gives the verdict on a surplus child. It is empty if none does, and the child is deleted.
func DecidingRule(f Family, child Surplus) string {
	s := newSurvey(f)
	for _, rule := range rules {
		if rule.applies(s, child) != "" {
			return nameOf(rule.applies)
		}
	}
	return ""
}
