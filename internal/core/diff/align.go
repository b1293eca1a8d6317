package diff

import (
	"hash/maphash"
	"slices"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// A list with no keys, such as a Role's rules or a container's args, is lined up as a diff of text lines up
// lines. So when one item is removed, that is one difference, and the items after it are not all changed.
// Items are alike as far as they have the same values, since an edit or a default changes only a part of one.
// The pairs keep their order, so an item that was moved is one deletion and one addition.

const (
	// slack is how far an item is looked for beyond the distance that the lengths of the lists explain.
	slack = 16
	// mostComparisons bounds the work for each item, so that it is linear. Lists whose lengths differ by more are paired by position.
	mostComparisons = 256
)

// align returns the position of each item of ours in the other list.
func align(ours, other []any) []int {
	found := slices.Repeat([]int{nowhere}, len(ours))
	start, ourEnd, otherEnd := 0, len(ours), len(other)
	for ; start < min(ourEnd, otherEnd) && object.Equal(ours[start], other[start]); start++ {
		found[start] = start
	}
	for start < min(ourEnd, otherEnd) && object.Equal(ours[ourEnd-1], other[otherEnd-1]) {
		ourEnd, otherEnd = ourEnd-1, otherEnd-1
		found[ourEnd] = otherEnd
	}
	// The items that lie between two pairs have nothing in common with each other, and go by position.
	i, j := start, start
	pairUpTo := func(next indexPair) {
		for ; i < next.ours && j < next.other; i, j = i+1, j+1 {
			found[i] = j
		}
	}
	for _, pair := range mostAlike(ours[start:ourEnd], other[start:otherEnd]) {
		pair = indexPair{start + pair.ours, start + pair.other}
		pairUpTo(pair)
		found[pair.ours] = pair.other
		i, j = pair.ours+1, pair.other+1
	}
	pairUpTo(indexPair{ourEnd, otherEnd})
	return found
}

type indexPair struct{ ours, other int }

// mostAlike returns the pairs, in order, whose likeness adds up to the most. Each has at least one value in common.
func mostAlike(ours, other []any) (pairs []indexPair) {
	n, m := len(ours), len(other)
	// Our item i is compared with the other items from i+first on, of which there are width.
	first := min(0, m-n) - min(slack, n, m)
	width := max(0, m-n) + min(slack, n, m) - first + 1
	if leavesNoChoice := min(n, m) == 0 || max(n, m) == 1; leavesNoChoice || width > mostComparisons {
		return nil
	}
	ourValues, otherValues := valuesOfEach(ours), valuesOfEach(other)
	// best(i, j) is the sum for ours[i:] and other[j:].
	sums := make([]float64, n*width)
	best := func(i, j int) float64 {
		if column := j - i - first; i < n && 0 <= column && column < width {
			return sums[i*width+column]
		}
		return 0
	}
	for i := n - 1; i >= 0; i-- {
		for j := min(m, i+first+width) - 1; j >= max(0, i+first); j-- {
			sums[i*width+j-i-first] = max(best(i+1, j+1)+likeness(ourValues[i], otherValues[j]), best(i+1, j), best(i, j+1))
		}
	}
	for i, j := 0, 0; best(i, j) > 0; {
		switch alike := likeness(ourValues[i], otherValues[j]); {
		case alike > 0 && best(i, j) == best(i+1, j+1)+alike:
			pairs = append(pairs, indexPair{i, j})
			i, j = i+1, j+1
		case best(i, j) == best(i+1, j):
			i++
		default:
			j++
		}
	}
	return pairs
}

// likeness is 1 for two items with the same values, and 0 for two with none in common.
// It is the square of the share that they have in common, so that one exact pair outweighs two loose ones.
func likeness(a, b []uint64) float64 {
	common := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			common, i, j = common+1, i+1, j+1
		}
	}
	all := max(1, len(a)+len(b)-common)
	return float64(common*common) / float64(all*all)
}

// valuesOfEach returns, for each item, the sorted hashes of its scalars. Each covers the names of the fields that lead to it.
func valuesOfEach(items []any) [][]uint64 {
	values := make([][]uint64, len(items))
	for i, item := range items {
		values[i] = appendValues(nil, 0, item)
		slices.Sort(values[i])
	}
	return values
}

var valueSeed = maphash.MakeSeed()

func appendValues(hashes []uint64, path uint64, value any) []uint64 {
	type located struct {
		path  uint64
		value any
	}
	switch v := value.(type) {
	case map[string]any:
		for name, field := range v {
			hashes = appendValues(hashes, maphash.Comparable(valueSeed, located{path, name}), field)
		}
	case []any:
		for _, item := range v {
			hashes = appendValues(hashes, path, item)
		}
	default:
		hashes = append(hashes, maphash.Comparable(valueSeed, located{path, v}))
	}
	return hashes
}
