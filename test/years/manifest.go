package years

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// manifest is the user's own copy of a spec, with what they remember of its past.
type manifest struct {
	operator.Spec
	// newest is the number of the last version that anyone has asked for, and largestGi the size that the disks may have.
	newest    int
	largestGi int64
	// earlier is the last version that worked before this one, and hotfix is the one that someone has set by hand.
	earlier, hotfix string
}

// firstManifest makes the two databases differ, so that every sort of child is there from the start.
func firstManifest(name, elsewhere string) manifest {
	m := manifest{Spec: operator.Spec{Version: "1", Replicas: 2, DiskGi: 2}, newest: 1, largestGi: 2}
	if name == databaseNames[0] {
		m.Shards, m.Autoscaled, m.SharedWith = 2, true, elsewhere
	} else {
		m.Shards, m.Archived, m.DeleteDisks = 1, true, true
	}
	return m
}

// scale goes back and forth between two replicas and three.
func (m *manifest) scale() { m.Replicas = 5 - m.Replicas }

func (m *manifest) addShard() { m.Shards = min(m.Shards+1, 3) }

func (m *manifest) removeShard() { m.Shards = max(m.Shards-1, 1) }

func (m *manifest) grow() {
	m.largestGi++
	m.DiskGi = m.largestGi
}

func (m *manifest) shrink() { m.DiskGi = 1 }

func (m *manifest) nextVersion() string {
	m.newest++
	return fmt.Sprint(m.newest)
}

func (m *manifest) moveTo(version string) {
	if works := !strings.Contains(m.Version, "-"); works {
		m.earlier = m.Version
	}
	m.Version = version
}

func (m *manifest) upgrade() { m.moveTo(m.nextVersion()) }

func (m *manifest) mistype() { m.moveTo(m.nextVersion() + world.Mistyped) }

func (m *manifest) upgradeBadly() { m.moveTo(m.nextVersion() + world.Crashing) }

func (m *manifest) rollBack() { m.Version = cmp.Or(m.earlier, m.Version) }

func (m *manifest) adoptHotfix() { m.moveTo(cmp.Or(m.hotfix, m.Version)) }

// correct takes every mistake out.
func (m *manifest) correct() {
	m.Version, m.DiskGi = strings.TrimSuffix(m.Version, world.Mistyped), m.largestGi
	if strings.HasSuffix(m.Version, world.Crashing) {
		m.upgrade()
	}
}
