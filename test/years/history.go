package years

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/internal/testkit/testhistory"
)

// history is a list of steps, each a verb and at most one argument, such as "grow:a" or "day".
type history = testhistory.Steps

const (
	// historyLength counts the things that happen, and not the steps in which time passes between them.
	historyLength = 25
	// mostAtOnce is how many stories may be under way.
	mostAtOnce = 3
)

// story is a few steps that belong together. A history interleaves several, so that they collide.
type story struct {
	weight int
	// steps has spaces between the steps, and bars between the choices for one step. In a step, $ stands for the
	// story's database, and ? for any argument that the verb takes.
	steps string
}

const anyObstacle = "kill-before:?|kill-after:?|throttle:?|lose-reply:?"

var stories = []story{
	// The user
	{4, "scale:$"},
	{4, "add-shard:$ remove-shard:$"},
	{4, "remove-shard:$ add-shard:$"},
	{7, "grow:$"},
	{1, "shrink:$ correct:$"},
	{3, "upgrade:$"},
	{2, "mistype:$ correct:$"},
	{2, "upgrade-badly:$ roll-back:$|correct:$"},
	{4, "partition:$ upgrade:$|release:sidecar|renew:$ grow:$|drain:0 lift:$"},
	{4, "buffers:$|log-level:$"},
	{4, "autoscaling:$|sharing:$|archive:$"},
	{2, "delete-disks:$ delete-disks:$|remove-shard:$"},
	{1, "delete-disks:$ strand:$ delete-disks:$ remove-shard:$ uncordon"},
	{4, "delete:$|delete-foreground:$|delete-orphan:$ create:$"},
	// The platform
	{5, "drain:? uncordon"},
	{1, "strand:$ uncordon"},
	{4, "autoscale:$"},
	{3, "renew:$"},
	{4, "window:shut"},
	{4, "window:open"},
	{3, "replace:$"},
	{2, "backup:$ restore:$"},
	{1, "restore:$"},
	{2, "snapshots:$ grow:$"},
	{1, "fail-migration upgrade:$"},
	{2, "months"},
	// On call
	{2, "pause:$ set-image:$ adopt:$ resume:$"},
	{1, "upgrade-badly:$ pause:$ set-image:$ adopt:$ resume:$"},
	{2, "pause:$ set-image:$|edit-config:$|scale-down:$ resume:$"},
	{1, "set-image:$|edit-config:$|scale-down:$"},
	// The operator
	{4, "release:sidecar"},
	{3, "release:selector|release:password"},
	{2, "restart"},
	{5, anyObstacle},
	{3, anyObstacle + " grow:$|release:selector|release:password"},
	{2, "kill-after:delete|lose-reply:delete grow:$|release:selector|release:password"},
	{4, "lag:? catch-up"},
}

// generate returns the first histories of a seed. A larger count only adds to them.
func generate(seed uint64, count int) []history {
	histories := make([]history, count)
	for i := range histories {
		histories[i] = draw(rand.New(rand.NewPCG(seed, uint64(i))))
	}
	return histories
}

func draw(random *rand.Rand) (h history) {
	var underWay [mostAtOnce][]string
	for range historyLength {
		rest := &underWay[random.IntN(mostAtOnce)]
		if len(*rest) == 0 {
			*rest = drawStory(random)
		}
		h, *rest = append(h, (*rest)[0]), (*rest)[1:]
		if time := testhistory.Pick(random, "", "pass", "moment", "day"); time != "" {
			h = append(h, time)
		}
	}
	return h
}

func drawStory(random *rand.Rand) (steps []string) {
	var pool []string
	for _, s := range stories {
		pool = append(pool, slices.Repeat([]string{s.steps}, s.weight)...)
	}
	db := testhistory.Pick(random, "a", "a", "a", "b") // Most stories meet in one database.
	for choices := range strings.FieldsSeq(testhistory.Pick(random, pool...)) {
		step := strings.Replace(testhistory.Pick(random, strings.Split(choices, "|")...), "$", db, 1)
		if verb, takesAny := strings.CutSuffix(step, ":?"); takesAny {
			step = verb + ":" + testhistory.Pick(random, verbs[verb].arguments...)
		}
		steps = append(steps, step)
	}
	return steps
}

// parse reads a history as its method String writes it.
func parse(text string) (history, error) {
	h := history(strings.Fields(text))
	for i, step := range h {
		verb, argument, _ := strings.Cut(step, ":")
		if !slices.Contains(verbs[verb].arguments, argument) {
			return nil, fmt.Errorf("step %d, %q, is none of those in test/years/README.md", i+1, step)
		}
	}
	return h, nil
}
