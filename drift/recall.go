package drift

import (
	"crypto/sha256"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/canon"
	"github.com/hashdrift/hashdrift/internal/object"
)

// sameVersion tells whether live is the very object that was last judged.
// The fake client gives no uid and reuses versions, so its objects never are.
func (p *pass) sameVersion() bool {
	return p.memo.UID != "" && p.memo.UID == p.live.GetUID() && p.memo.Version == p.live.GetResourceVersion()
}

// sameContent tells whether live differs from what was last judged in status and ownership at most.
func (p *pass) sameContent() bool {
	if p.memo.UID == "" || p.sameVersion() {
		return p.memo.UID != ""
	}
	content, err := p.content()
	return err == nil && content == p.memo.Content
}

// sameTarget tells whether the target is the one that live was last judged against.
func (p *pass) sameTarget() bool {
	return p.fingerprint == p.memo.Fingerprint || len(p.rules.Ignore) > 0 && p.identity() == p.memo.Identity
}

// landed tells whether the object has been in sync with this target before, so that any difference is someone else's doing.
func (p *pass) landed() bool { return p.identity() == p.memo.Landed }

func (p *pass) identity() hash.Sum {
	switch {
	case len(p.rules.Ignore) == 0:
		return p.fingerprint
	case p.fingerprint == p.memo.Fingerprint:
		return p.memo.Identity
	}
	identity, _ := p.target.Identity() // judging the object reports the error
	return identity
}

// content digests live as the cache would show it.
func (p *pass) content() (hash.Sum, error) {
	view := p.live
	if object.Loose(view) && !object.Loose(p.source.view) {
		view = object.Empty(p.source.view, p.source.gvk)
		if err := object.Copy(view, p.live, p.source.gvk); err != nil {
			return hash.Sum{}, err
		}
	}
	return contentOf(view, p.source.gvk, p.owner)
}

// contentOf digests all that a decision rests on, except ownership.
func contentOf(obj client.Object, gvk schema.GroupVersionKind, owner string) (hash.Sum, error) {
	sum, err := canon.Form{}.Sum(obj, gvk)
	stamp, _ := object.Annotation(obj, annotate.HashKey(owner))
	check, _ := object.Annotation(obj, annotate.LiveCheckKey(owner))
	// The generation shows a change to a field that obj's Go type lacks.
	return sha256.Sum256(fmt.Append(sum[:], obj.GetGeneration(), stamp, "\n", check)), err
}

// remember stores the judgment of live.
func (p *pass) remember(inSync bool) (err error) {
	m := &p.memo
	if m.Content, err = p.content(); err != nil {
		return err
	}
	m.UID, m.Version = p.live.GetUID(), p.live.GetResourceVersion()
	m.Identity = p.identity()
	m.Fingerprint, m.InSync, m.Passed, m.Replaced = p.fingerprint, inSync, false, nil
	if inSync {
		m.Landed = m.Identity
	}
	m.Tie = p.tieOf(p.live)
	p.store()
	return nil
}

func (p *pass) store() {
	p.memo.Cache = p.source.cached
	p.memory.Store(p.key, p.memo)
}
