package fromlive_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/layer/fromlive"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const web, red = "ConfigMap web", `kind: ConfigMap, data: {color: red}`

func layer(functions ...func(live, desired client.Object) error) *fromlive.Layer {
	return &fromlive.Layer{Options: functions, Like: &corev1.ConfigMap{}}
}

// mix adds the live color to desired's. It panics unless both have the Go type of Like.
func mix(live, desired client.Object) error {
	desired.(*corev1.ConfigMap).Data["color"] += "+" + live.(*corev1.ConfigMap).Data["color"]
	return nil
}

func shout(_, desired client.Object) error {
	desired.(*corev1.ConfigMap).Data["color"] += "!"
	return nil
}

func TestWhatIsWritten(t *testing.T) {
	veto := func(_, _ client.Object) error { return Denied }
	for _, tc := range []struct {
		why, live, meanwhile string
		layer                *fromlive.Layer
		want, wantErr        string
	}{
		{why: "No function is called for a first creation.", layer: layer(veto), want: "red"},
		{why: "The functions change desired in their order.", live: "blue", layer: layer(mix, shout), want: "red+blue!"},
		{why: "An error vetoes the write.", live: "blue", layer: layer(mix, veto), want: "blue", wantErr: "says no"},
		{why: "If live changes before the write, they start again from the caller's object.",
			live: "blue", meanwhile: "green", layer: layer(mix), want: "red+green"},
		{why: "An object that appears just before the creation is not overwritten unseen.",
			meanwhile: "green", layer: layer(mix), want: "red+green"},
	} {
		t.Run(tc.why, func(t *testing.T) {
			c := NewCluster(t)
			if tc.live != "" {
				c.Ensure(`kind: ConfigMap, data: {color: ` + tc.live + `}`)
			}
			c.Before = func(string) error {
				if tc.meanwhile != "" && c.Writes() != "" {
					c.Add(`kind: ConfigMap, data: {color: ` + tc.meanwhile + `}`)
					c.Before = nil
				}
				return nil
			}
			ErrorHas(t, c.Ensure(red, tc.layer).Err, tc.wantErr)
			Equal(t, "the color", c.Field(web, "data", "color"), tc.want)
		})
	}
}

func TestTheFunctionsGetCopies(t *testing.T) {
	desired, live := Target(t, red), Typed(t, Stored(t, red))
	desired.Object = Typed(t, Stored(t, red))
	spoil := func(live, desired client.Object) error { return shout(desired, live) }
	_, err := fromlive.Options{shout, spoil}.Adjust(desired, live, live)
	Must(t, err)
	Equal(t, "the caller's color", desired.Object.(*corev1.ConfigMap).Data["color"], "red")
	Equal(t, "the cache's color", live.(*corev1.ConfigMap).Data["color"], "red")
}

func TestACreationMustFindNoObject(t *testing.T) {
	inner := Wanting(func(w *engine.Want) { Equal(t, "depends on live", w.DependsOnLive, true) })
	Ends(t, NewCluster(t).Ensure(red, layer(mix), inner), engine.Created)
}
