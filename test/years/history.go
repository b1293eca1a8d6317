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
	// steps has a space where time and other stories may come between two steps, and a plus where nothing does.
	// Bars part the choices for one step. $ stands for the story's database, and ? for any argument of the verb.
	steps string
}

const (
	anyObstacle = "kill-before:?|kill-after:?|throttle:?|lose-reply:?"
	anyMishap   = "delete:$|delete-foreground:$|delete-orphan:$|remove-shard:$|scale:$|autoscaling:$|grow:$|shrink:$|" +
		"partition:$|upgrade:$|release:?|window:shut|renew:$|drain:?|backup:$|replace:$|pause:$|restart"
	// midway follows a change that needs a replacement, which it catches between the old object and the new one.
	midway = "+pass+" + anyMishap + "+" + anyMishap + " create:$|restore:$+resume:$"
)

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
	{1, "snapshots:$ grow:$"},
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
	// Anything, in the midst of a replacement
	{3, "day+snapshots:$|kill-after:delete+grow:$" + midway},
	{2, "day+release:selector|release:password+kill-after:delete" + midway},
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
	var underWay [mostAtOnce][]history
	for {
		rest := &underWay[random.IntN(mostAtOnce)]
		if len(*rest) == 0 {
			*rest = drawStory(random)
		}
		for _, step := range (*rest)[0] {
			if !isTime(step) && happenings(h) == historyLength {
				return h
			}
			h = append(h, step)
		}
		*rest = (*rest)[1:]
		if time := testhistory.Pick(random, "", "pass", "moment", "day"); time != "" {
			h = append(h, time)
		}
	}
}

func isTime(step string) bool { return step == "pass" || step == "moment" || step == "day" }

func happenings(h history) int { return len(slices.DeleteFunc(slices.Clone(h), isTime)) }

// drawStory returns the runs of steps between which other things may happen.
func drawStory(random *rand.Rand) (runs []history) {
	var pool []string
	for _, s := range stories {
		pool = append(pool, slices.Repeat([]string{s.steps}, s.weight)...)
	}
	db := testhistory.Pick(random, "a", "a", "a", "b") // Most stories meet in one database.
	for text := range strings.FieldsSeq(testhistory.Pick(random, pool...)) {
		var run history
		for choices := range strings.SplitSeq(text, "+") {
			run = append(run, drawStep(random, choices, db))
		}
		runs = append(runs, run)
	}
	return runs
}

func drawStep(random *rand.Rand, choices, db string) string {
	step := strings.Replace(testhistory.Pick(random, strings.Split(choices, "|")...), "$", db, 1)
	if verb, takesAny := strings.CutSuffix(step, ":?"); takesAny {
		return verb + ":" + testhistory.Pick(random, verbs[verb].arguments...)
	}
	return step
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
