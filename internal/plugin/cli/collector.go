package cli

import (
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// collector is the audit.Sink that keeps what it is given.
type collector struct {
	*progress
	findings []*audit.Finding
	missed   []miss
	notes    []string
}

func (c *collector) Found(f *audit.Finding) {
	c.findings = append(c.findings, f)
	c.found++
}
func (c *collector) Missed(what string, why error) {
	c.missed = append(c.missed, miss{what, why.Error()})
}
func (c *collector) LacksManagedFields(string) {} // it reads no file
func (c *collector) Note(sentence string)      { c.notes = append(c.notes, sentence) }

// take returns the findings since it was last called.
func (c *collector) take() (findings []*audit.Finding) {
	c.clear()
	findings, c.findings = c.findings, nil
	return findings
}
