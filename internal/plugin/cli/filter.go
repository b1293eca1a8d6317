package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// This file turns the flags and arguments of a selection into what a scan takes: a filter and a baseline.

func (s *selection) filter(sink audit.Sink, named arguments) (audit.Filter, error) {
	filter := audit.Filter{Owner: s.owner, Selector: strings.TrimSpace(s.selector)}
	if err := validateOwner(s.owner); err != nil {
		return filter, err
	}
	if s.parent != "" {
		typ, name, _ := strings.Cut(s.parent, "/")
		if typ == "" || name == "" {
			return filter, fmt.Errorf("--for: %q is not TYPE/NAME", s.parent)
		}
		filter.ParentType, _ = s.typeOf(typ) // children can outlive the definition of their parent's kind
		filter.ParentName = name
	}
	for _, object := range named.objects {
		typ, err := s.typeOf(object.typ)
		if err != nil {
			return filter, err
		}
		filter.Named = append(filter.Named, audit.Named{Type: typ, Name: object.name})
	}
	for _, name := range s.exclude {
		typ, err := s.typeOf(name)
		if errors.Is(err, errUnknownType) {
			sink.Remark(fmt.Sprintf("--exclude: %v.", err)) // one command line may serve clusters of several versions
		}
		filter.Exclude = append(filter.Exclude, typ)
	}
	return filter, nil
}

// typeOf asks the server what a type's name means. With -f, or beside an error, it returns the name as it was typed.
func (s *selection) typeOf(name string) (audit.Type, error) {
	if s.files != nil {
		return audit.ParseType(name), nil
	}
	r, err := s.resolve(name)
	if err != nil {
		return audit.ParseType(name), err
	}
	return audit.TypeOf(r.GroupKind()), nil
}

// readBaseline returns the report that --baseline names and what that report covers, or nil if the flag is not given.
func (s *selection) readBaseline() (baseline *audit.Baseline, covers string, err error) {
	if s.baseline == "" {
		return nil, "", nil
	}
	file, err := os.Open(s.baseline)
	if err != nil {
		return nil, "", fmt.Errorf("--baseline: %w", err)
	}
	defer func() { _ = file.Close() }() // it is only read
	if baseline, err = audit.ReadBaseline(file); err != nil {
		return nil, "", fmt.Errorf("--baseline: %s: %w", s.baseline, err)
	}
	var earlier coverage
	_ = json.Unmarshal(baseline.Coverage, &earlier) // Without it, only the items say what to expect.
	if s.selector != "" && s.selector != earlier.Scope.Selector {
		return nil, "", fmt.Errorf("--baseline: %s cannot say what -l %s should find; make it with the same -l", s.baseline, s.selector)
	}
	return baseline, earlier.subject(baseline.Excluded), nil
}
