package situations_test

import (
	"compress/flate"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// The record notes a removed value for as long as an undo can bring it back, and no longer.

const (
	plainPassword     = `[{name: PASSWORD, value: swordfish}]`
	passwordInASecret = `[{name: PASSWORD, valueFrom: {secretKeyRef: {name: database, key: password}}}]`
	historyLimit      = 2
)

// replacesPassword writes a workload with a password in a variable, and then gives it these variables instead.
func (s *scene) replacesPassword(kind, variables string) (desired, withPassword *object) {
	s.Helper()
	desired = s.set(s.workload(kind), fields{"$c/env": plainPassword, "/spec/revisionHistoryLimit": fmt.Sprint(historyLimit)})
	s.lands(desired)
	withPassword = s.live(desired)
	s.landsAs(drift.Updated, s.set(desired, fields{"$c/env": variables}))
	return desired, withPassword
}

// confirmsPassword tells whether someone who may read the workload can check the right guess against its record.
// It goes by docs/reference/format.md alone, as that reader would.
func (s *scene) confirmsPassword(workload *object) bool {
	s.Helper()
	packed, _, _ := strings.Cut(s.record(workload), ".")
	plain, err := io.ReadAll(flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed))))
	must(s, err)
	isNoted := func(guess string) bool {
		sum := sha256.Sum256([]byte(guess))
		return strings.Contains(string(plain), base64.RawURLEncoding.EncodeToString(sum[:])[:6])
	}
	return isNoted(app+`.env[name=PASSWORD].value="swordfish"`) || isNoted("swordfish")
}

// Once Kubernetes has dropped the last revision with the password, the record would be the only trace of it.
func TestRecordForgetsAPasswordWithItsLastRevision(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"StatefulSet", "DaemonSet"} {
		t.Run(kind, func(t *testing.T) {
			s := newScene(t)
			desired, _ := s.replacesPassword(kind, passwordInASecret)
			for i := range historyLimit + 1 {
				s.landsAs(drift.Updated, s.set(desired, fields{"/metadata/labels/release": fmt.Sprint("r", i)})) // which makes no revision
				if !s.confirmsPassword(desired) {
					t.Fatalf("the password is forgotten after %d revisions, and the limit is %d", i, historyLimit)
				}
				s.restart()
				s.landsAs(drift.Updated, s.set(desired, fields{"$c/image": fmt.Sprint("web:", i+2)}))
			}
			if s.confirmsPassword(desired) {
				t.Error("the record confirms a password that no revision has")
			}
			s.rests(desired)
		})
	}
}

// Forgetting must not come early, or an undo to the oldest revision would leave what we removed.
func TestUndoWithinTheHistoryLimitIsRepaired(t *testing.T) {
	t.Parallel()
	for name, successor := range map[string]string{
		"the variable names a Secret": passwordInASecret,
		"the variable is gone":        "null", // Nothing of ours clashes with the password then, so only the record can remove it.
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			desired, withPassword := s.replacesPassword("StatefulSet", successor)
			for i := range historyLimit {
				s.lands(s.set(desired, fields{"$c/image": fmt.Sprint("web:", i+2)}))
			}
			s.undo(withPassword)
			s.landsAs(drift.Repaired, desired)
			s.want(desired, fields{"$c/env": successor})
			s.rests(desired)
		})
	}
}
