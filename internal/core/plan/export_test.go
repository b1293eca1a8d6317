package plan

import "github.com/hashdrift/hashdrift/internal/core/diff"

// Removals returns the reason for each field that the plan removes, by path. Fields inside a removed one are left out.
func (p Plan) Removals() map[string]Reason {
	reasons := map[string]Reason{}
	p.Root.Walk(func(f *diff.Field) bool {
		if p.removes(f) {
			reasons[f.Path().String()] = p.removed[f]
		}
		return !p.removes(f)
	})
	return reasons
}

// MustKeep lets tests ask mustKeep about one field.
func (p Plan) MustKeep(f *diff.Field) bool { return p.removal().mustKeep(f) }

// ReasonsWithARule lists the reasons in removalRules.
func ReasonsWithARule() (reasons []Reason) {
	for _, rule := range removalRules {
		reasons = append(reasons, rule.reason)
	}
	return reasons
}
