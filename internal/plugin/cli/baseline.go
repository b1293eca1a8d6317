package cli

import (
	"fmt"
	"os"

	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// readBaseline returns the report that --baseline names, or nil if the flag is not given.
func (s *selection) readBaseline() (*audit.Baseline, error) {
	if s.baseline == "" {
		return nil, nil
	}
	file, err := os.Open(s.baseline)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	defer func() { _ = file.Close() }() // it is only read
	baseline, err := audit.ReadBaseline(file)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %s: %w", s.baseline, err)
	}
	if s.selector != "" && s.selector != baseline.Selector {
		return nil, fmt.Errorf("--baseline: %s has no labels, so it cannot say what -l %s should find; make it with the same -l", s.baseline, s.selector)
	}
	return baseline, nil
}
