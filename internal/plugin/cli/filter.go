package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// This file turns the flags and arguments of a selection into a filter.

func (s *selection) filter(sink audit.Sink, named arguments) (audit.Filter, error) {
	filter := audit.Filter{Owner: s.owner}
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
		if errors.As(err, new(unknownType)) {
			sink.Note(fmt.Sprintf("--exclude: %v.", err)) // one command line may serve clusters of several versions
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
