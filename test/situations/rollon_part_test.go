package situations_test

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// RollOnPart restarts pods only for the part of a config that they cannot take up while they run.

func rollOnListen(config *object) drift.Option {
	return drift.RollOnPart(config, func(data map[string][]byte) []byte { return data["listen"] })
}

// A broker's config lists its peers, and a scale-out must not restart every broker.
func TestRollOnPartPassesOverTheRest(t *testing.T) {
	s := newScene(t)
	config, web := s.configMap(`{listen: a, peers: "3"}`), s.deployment()
	s.lands(config)
	s.lands(web, rollOnListen(config))
	s.landsAs(drift.Updated, s.set(config, fields{"/data/peers": `"5"`}))
	s.rolls(drift.Unchanged, web, rollOnListen(config))

	s.restartByHand(web)
	s.landsAs(drift.Updated, s.set(config, fields{"/data/peers": `"7"`}))
	s.rolls(drift.Unchanged, web, rollOnListen(config))

	s.landsAs(drift.Updated, s.set(config, fields{"/data/listen": "b"}))
	s.rolls(drift.Updated, web, rollOnListen(config))
}

// A pod that started during the pause has read the edit. That calls for a restart only if it cannot take up the repair while it runs.
func TestRollOnPartWhenAPauseEndsAHotfix(t *testing.T) {
	for key, rolls := range map[string]bool{"listen": true, "peers": false} {
		t.Run(key, func(t *testing.T) {
			s := newScene(t)
			parent, config, web := s.parent(), s.secret(`{listen: a, peers: b}`), s.deployment()
			children := eachMember(with(config), with(web, rollOnListen(config)))
			s.finishes(parent, children)
			s.edit(parent, "kubectl-label", fields{pauseLabelAt: "incident"})
			s.edit(config, "kubectl-edit", fields{"/data/" + key: "aG90Zml4"})
			s.finishes(s.live(parent), children)
			s.edit(parent, "kubectl-label", fields{pauseLabelAt: "null"})
			s.wantRoll(rolls, web, func() { s.wantAction(s.finishes(s.live(parent), children), drift.Repaired, config) })
			s.wantRoll(false, web, func() { s.eachLife(func() { s.finishes(s.live(parent), children) }) })
		})
	}
}

// The digest of a part is not that of the whole, and a release that swaps the options must not take that for a change.
func TestMoveBetweenRollOnAndRollOnPart(t *testing.T) {
	s := newScene(t)
	config, web := s.configMap(`{listen: a, peers: "3"}`), s.deployment()
	s.lands(config)
	s.lands(web, drift.RollOn(config))
	for _, option := range []drift.Option{rollOnListen(config), drift.RollOn(config)} {
		s.restart()
		s.landsAs(drift.Unchanged, config)
		s.rolls(drift.Stamped, web, option)
	}

	// A restart that was due before the move still happens.
	s.lands(s.set(config, fields{"/data/listen": "b"}))
	s.restart()
	s.rolls(drift.Updated, web, rollOnListen(config))
}

// A part may be one short password, so a plain digest of it would give it away to anyone who reads the workload.
func TestRollOnPartLetsNobodyTestAGuessAtASecret(t *testing.T) {
	s := newScene(t)
	secret, web := s.secret(`{listen: hunter2}`), s.deployment()
	s.create(secret, "user")
	s.lands(web, rollOnListen(secret))
	guess := sha256.Sum256([]byte("hunter2"))
	for _, private := range []string{"hunter2", hex.EncodeToString(guess[:8]), string(s.live(secret).GetUID())} {
		if public := s.spell(s.live(web)) + s.logs(); strings.Contains(public, private) {
			t.Errorf("%s is in %s", private, public)
		}
	}

	// The right guess under the same name lacks only the uid, and gives another digest.
	noted := s.stored(web, configsAt)
	s.restore(secret, "user", nil)
	s.lands(web, rollOnListen(secret))
	if guessed := s.stored(web, configsAt); guessed == noted {
		t.Errorf("both Secrets have the note %s", noted)
	}
}
