package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/engine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const (
	web  = "ConfigMap web"
	red  = `kind: ConfigMap, data: {color: red, size: small}`
	blue = `kind: ConfigMap, data: {color: blue, size: small}`
)

type next = func() (engine.Result, error)

func TestOrderOfTheLayers(t *testing.T) {
	for _, tc := range []struct {
		why, want string
		outer     MadeUp
	}{
		{why: "Want and Perform go inwards, and Finish goes outwards.",
			want: "a wants, b wants, a performs, b performs, b finishes, a finishes"},
		{why: "LeaveAlone asks no further layer and makes no step, but each layer is told of the end.",
			outer: Wanting(func(w *engine.Want) { w.LeaveAlone = "not ours" }), want: "b finishes, a finishes"},
		{why: "An error of Want does the same.",
			outer: MadeUp{OnWant: func(*engine.Want) error { return Denied }}, want: "b finishes, a finishes"},
		{why: "A layer that answers a step hides it from those inside.",
			outer: MadeUp{OnPerform: func(engine.Step, next) (engine.Result, error) { return engine.Result{}, nil }},
			want:  "a wants, b wants, b finishes, a finishes"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c, log := NewCluster(t), []string{}
			logging := func(name string) MadeUp {
				l := Wanting(func(*engine.Want) { log = append(log, name+" wants") })
				l.OnPerform = func(_ engine.Step, do next) (engine.Result, error) {
					log = append(log, name+" performs")
					return do()
				}
				l.OnFinish = func(_ *engine.Object, r engine.Result, err error) (engine.Result, error) {
					log = append(log, name+" finishes")
					return r, err
				}
				return l
			}
			c.Ensure(red)
			c.Ensure(red, tc.outer, logging("a"), logging("b"))
			Equal(t, "the calls", strings.Join(log, ", "), tc.want)
		})
	}
}

func TestNoLayerIsAskedAboutAnObjectThatIsBeingDeleted(t *testing.T) {
	c := NewCluster(t, red+`, metadata: {deletionTimestamp: "2021-01-01T12:00:00Z"}`)
	Ends(t, c.Ensure(blue, Wanting(func(*engine.Want) { t.Error("a layer was asked") })), engine.Terminating)
}

func TestRoundsAreBounded(t *testing.T) {
	for _, tc := range []struct {
		why           string
		failure       error
		times, rounds int
		wantErr       string
	}{
		{"A layer that has learnt something gets a new decision.", engine.ErrDecideAgain, 1, 2, ""},
		{"It may wrap that error.", fmt.Errorf("so %w", engine.ErrDecideAgain), 5, 6, ""},
		{"The sixth round is the last.", engine.ErrDecideAgain, 99, 6, "has to be made again"},
		{"A lost race is tried again.", Conflict, 1, 2, ""},
		{"The sixth race is the last.", Conflict, 99, 6, "has been modified"},
		{"Any other error ends the call.", Unavailable, 1, 1, "the server is away"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c, asked := NewCluster(t), 0
			l := Wanting(func(*engine.Want) { asked++ })
			l.OnPerform = func(_ engine.Step, do next) (engine.Result, error) {
				if asked <= tc.times {
					return engine.Result{}, tc.failure
				}
				return do()
			}
			c.Ensure(red)
			ErrorHas(t, c.Ensure(blue, l).Err, tc.wantErr)
			Equal(t, "the rounds", asked, tc.rounds)
		})
	}
}

func TestACacheThatLagsBehindOurWrite(t *testing.T) {
	c := NewCluster(t)
	c.Ensure(red)
	c.CacheLags = true
	c.Ensure(blue)
	Ends(t, c.Ensure(blue), engine.Unchanged)
	Equal(t, "the requests, as memory knows better than the cache", len(c.Requests), 0)
	r := c.Request(blue)
	r.NeedsCurrentCopy = true
	version := engine.Ensure(t.Context(), r).Live.GetResourceVersion()
	Equal(t, "the copy for a caller who looks at it", version, c.Get(web).GetResourceVersion())
}

func TestWhatAWaitHoldsBack(t *testing.T) {
	const edited, large = `data: {size: huge}`, `kind: ConfigMap, data: {color: red, size: large}`
	for _, tc := range []struct {
		why, before, edit, desired, meanwhile string
		action, didMeanwhile                  engine.Action
		data                                  string
	}{
		{why: "A creation waits.", desired: red, action: engine.Waiting},
		{why: "An object that needs nothing does not wait.", before: red, desired: red,
			action: engine.Unchanged, data: "map[color:red size:small]"},
		{why: "A repair never waits.", before: red, edit: edited, desired: red,
			action: engine.Repaired, data: "map[color:red size:small]"},
		{why: "A change waits.", before: red, desired: blue,
			action: engine.Waiting, didMeanwhile: engine.Unchanged, data: "map[color:red size:small]"},
		{why: "Meanwhile our last write is the target, so an edit is put back.", before: red, edit: edited, desired: blue,
			action: engine.Waiting, didMeanwhile: engine.Repaired, data: "map[color:red size:small]"},
		{why: "A layer may name what lands meanwhile.", before: red, desired: blue, meanwhile: large,
			action: engine.Waiting, didMeanwhile: engine.Updated, data: "map[color:red size:large]"},
		{why: "A change that someone has made by hand has nothing to wait for.", before: red, desired: blue,
			edit: `data: {color: blue}`, action: engine.Stamped, data: "map[color:blue size:small]"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t)
			if tc.before != "" {
				c.Ensure(tc.before)
			}
			if tc.edit != "" {
				c.Edit(web, tc.edit)
			}
			out := c.Ensure(tc.desired, Wanting(func(w *engine.Want) {
				w.WaitFor("the window")
				if tc.meanwhile != "" {
					w.Wait.Meanwhile, w.Wait.ForItsTurn = Stored(t, tc.meanwhile), true
				}
			}))
			Ends(t, out, tc.action)
			Equal(t, "what was done meanwhile", out.Meanwhile.Action, tc.didMeanwhile)
			Equal(t, "the data", c.Field(web, "data"), tc.data)
		})
	}
}

func TestAWaitHasTheOutermostReasonAndIsNewsOnce(t *testing.T) {
	c := NewCluster(t)
	c.Ensure(red)
	for _, isRepeated := range []bool{false, true} {
		out := c.Ensure(blue, WaitingFor(""), WaitingFor("outer"), WaitingFor("inner"))
		Equal(t, "the reason", out.Reason, "outer")
		Equal(t, "the delay", out.RequeueAfter, engine.WaitingPoll)
		Equal(t, "is repeated", out.IsRepeated, isRepeated)
	}
	Ends(t, c.Ensure(blue), engine.Updated)
}

func TestARefusedChangeStillPutsBackAnEdit(t *testing.T) {
	c := NewCluster(t)
	c.Ensure(red)
	c.Edit(web, `data: {size: huge}`)
	c.Immutable("data", "color")
	ErrorHas(t, c.Ensure(blue).Err, "immutable")
	Equal(t, "the data", c.Field(web, "data"), "map[color:red size:small]")
}

func TestMayWriteBeside(t *testing.T) {
	answering := func(r engine.Result, err error) MadeUp {
		return MadeUp{OnPerform: func(s engine.Step, do next) (engine.Result, error) {
			if s.Verb == decide.WriteBeside {
				return r, err
			}
			return do()
		}}
	}
	for _, tc := range []struct {
		why, edit       string
		other           MadeUp
		reportOnly, may bool
		delay           time.Duration
	}{
		{why: "Nothing speaks against it.", may: true},
		{why: "A pause of the object covers what goes with it.", edit: Pause},
		{why: "So does a pause that a layer asks for.", other: Wanting(func(w *engine.Want) { w.Pause = "incident" })},
		{why: "A call that only reports writes nothing.", reportOnly: true},
		{why: "An object that is left alone gets nothing.", other: Wanting(func(w *engine.Want) { w.LeaveAlone = "no" })},
		{why: "Nor does one that is being deleted.", edit: `metadata: {deletionTimestamp: "2021-01-01T12:00:00Z"}`,
			delay: engine.TerminationPoll},
		{why: "Any layer may put it off, and the result then asks for another pass.",
			other: answering(engine.Result{Action: engine.Waiting, RequeueAfter: time.Minute}, nil), delay: time.Minute},
		{why: "A layer's error is a no.", other: answering(engine.Result{Action: engine.Unchanged}, errors.New("no"))},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c, may := NewCluster(t), !tc.may
			c.Ensure(red)
			c.Edit(web, tc.edit)
			r := c.Request(red, tc.other, MadeUp{
				OnFinish: func(o *engine.Object, r engine.Result, err error) (engine.Result, error) {
					may, _ = o.MayWriteBeside(t.Context(), &r)
					return r, err
				},
			})
			r.ReportOnly = tc.reportOnly
			Equal(t, "the delay", engine.Ensure(t.Context(), r).RequeueAfter, tc.delay)
			Equal(t, "may write", may, tc.may)
		})
	}
}
