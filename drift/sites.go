package drift

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashdrift/hashdrift/internal/engine"
)

// site is where an option is given. Each is one bit, so that a sum is a set of sites.
type site uint8

const (
	toTracker site = 1 << iota
	toEnsure
	toSet
	toCheck

	toACall = toEnsure | toSet
)

// sitesOf says where each option applies. Anywhere else it would be ignored, and so is an error. A new option goes here.
var sitesOf = map[string]site{
	"Watch":          toTracker | toACall | toCheck,
	"Ignore":         toTracker | toACall | toCheck,
	"Exact":          toTracker | toACall | toCheck,
	"Adopt":          toTracker | toACall | toCheck,
	"FromLive":       toTracker | toACall | toCheck,
	"Disposable":     toTracker | toACall | toCheck,
	"Retain":         toTracker | toACall,
	"IfServed":       toTracker | toACall,
	"ReportOnly":     toTracker | toACall,
	"ControlledBy":   toTracker | toEnsure,
	"PruneUnstamped": toTracker,
	"Inventory":      toTracker,
	"GrowClaims":     toACall,
	"Once":           toACall,
	"CreateWhen":     toACall,
	"Into":           toACall,
	"Recreate":       toACall,
	"RollOn":         toACall,
	"RollOnPart":     toACall,
	"RollWhen":       toTracker | toACall,
	"MaxRolling":     toTracker | toACall,
	"After":          toSet,
	"ReadyWhen":      toSet,
}

func (p site) String() string {
	var names []string
	for i, name := range []string{"New", "Tracker.Ensure", "Set.Ensure", "Check"} {
		if p&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// option makes an Option that refuses the wrong site, and puts its name before any error.
func option(name string, apply func(*options) error) Option {
	return func(o *options) error {
		if allowed := sitesOf[name]; allowed&o.site == 0 {
			return fmt.Errorf("option %s: it is for %s, and not for %s", name, allowed, o.site)
		}
		return engine.OptionError(name, apply(o))
	}
}

// with returns o adjusted by the options that were given in one site. It shares no slice that they append to.
func (o options) with(given site, opts []Option) (options, error) {
	if len(opts) == 0 {
		return o, nil
	}
	adjusted := o
	adjusted.site = given
	for _, opt := range opts {
		if opt == nil {
			return o, errors.New("an option is nil")
		}
		if err := opt(&adjusted); err != nil {
			return o, err
		}
	}
	return adjusted, nil
}
