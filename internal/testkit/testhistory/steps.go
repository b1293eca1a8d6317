package testhistory

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Steps is a history whose steps are words, such as "want:files".
type Steps []string

// Len implements [History].
func (s Steps) Len() int { return len(s) }

// Without implements [History].
func (s Steps) Without(from, to int) Steps { return slices.Concat(s[:from], s[to:]) }

// String has a space between the steps.
func (s Steps) String() string { return strings.Join(s, " ") }

// Pick returns one of the items, which are equally likely.
func Pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }
