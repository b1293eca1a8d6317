package ownership

import (
	"hash/maphash"
	"sync/atomic"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/json"
)

// The entries of a fleet are mostly the same, so the latest few are kept
// parsed. A slot is overwritten on a clash: that needs no lock, and cannot grow.
var (
	recent [32]atomic.Pointer[parsed]
	seed   = maphash.MakeSeed()
)

type parsed struct {
	sum uint64
	set *Set
}

// fromFields goes by MarshalJSON, which copies nothing and which every supported apimachinery
// has. GetRawBytes is missing from v0.35, and the field Raw is on its way out.
func fromFields(fields *metav1.FieldsV1) (*Set, error) {
	raw, err := fields.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return cached(maphash.Bytes(seed, raw), func() (*Set, error) {
		var node map[string]any
		if err := json.Unmarshal(raw, &node); err != nil {
			return nil, err
		}
		return parse(node, 0)
	})
}

func fromTree(node map[string]any) (*Set, error) {
	sum, ok := sumTree(node, 0)
	if !ok {
		return parse(node, 0) // which says what is wrong
	}
	return cached(sum, func() (*Set, error) { return parse(node, 0) })
}

func cached(sum uint64, parse func() (*Set, error)) (*Set, error) {
	slot := &recent[sum%uint64(len(recent))]
	if hit := slot.Load(); hit != nil && hit.sum == sum {
		return hit.set, nil
	}
	set, err := parse()
	if err == nil {
		slot.Store(&parsed{sum, set})
	}
	return set, err
}

// sumTree hashes nested keys in whatever order they come.
func sumTree(node map[string]any, depth int) (sum uint64, ok bool) {
	for key, value := range node {
		var inner uint64
		if parts, _ := value.(map[string]any); len(parts) > 0 {
			if depth == maxDepth {
				return 0, false
			}
			if inner, ok = sumTree(parts, depth+1); !ok {
				return 0, false
			}
		}
		sum += maphash.Comparable(seed, [2]uint64{maphash.String(seed, key), inner})
	}
	return sum, true
}
