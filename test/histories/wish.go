package histories

import (
	"maps"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// wish stands for a desired object: the choice in each slot, and which lists are reversed.
type wish struct {
	choices  map[string]int
	reversed map[string]bool
}

func newWish() wish { return wish{choices: map[string]int{}, reversed: map[string]bool{}} }

func (w wish) clone() wish {
	return wish{choices: maps.Clone(w.choices), reversed: maps.Clone(w.reversed)}
}

// land notes that the operator has settled a wish.
func (g *game) land(w wish) {
	if len(g.landed) == 0 || !reflect.DeepEqual(g.lastLanded(), w) {
		g.landed = append(g.landed, w.clone())
	}
}

func (g *game) lastLanded() wish { return g.landed[len(g.landed)-1].clone() }

// previousWish returns the wish that landed before the last one, or the current wish if there is none.
func (g *game) previousWish() wish {
	if len(g.landed) < 2 {
		return g.wish
	}
	return g.landed[len(g.landed)-2].clone()
}

// stub is the object with nothing but its name.
func (g *game) stub() tree {
	return tree{"apiVersion": g.kind.apiVersion, "kind": g.kind.name, "metadata": tree{"name": g.name, "namespace": namespace}}
}

// manifest returns the desired object that a wish stands for.
func (g *game) manifest(w wish) tree {
	obj := parse(g.kind.base).(tree)
	maps.Copy(obj, g.stub())
	for _, s := range g.kind.slots {
		choice, chosen := w.choices[s.name]
		if s.required || (chosen && choice != noChoice) {
			s.set(obj, choice, false)
		}
	}
	for _, path := range g.kind.lists {
		if w.reversed[path] {
			reverse(obj, path)
		}
	}
	return g.withOwnPort(obj)
}

// object returns a copy of obj in the form that the operator uses.
func (g *game) object(obj tree) client.Object {
	if !g.typed {
		return wrap(clone(obj))
	}
	typed := g.kind.goType()
	must(runtime.DefaultUnstructuredConverter.FromUnstructured(obj, typed))
	return typed
}

// withOwnPort keeps the Services of different workers from asking for the same node port.
func (g *game) withOwnPort(obj tree) tree { return swapPort(obj, nodePort, g.ownPort()) }

func swapPort(obj tree, from, to string) tree {
	if obj["kind"] != "Service" {
		return obj
	}
	return parse(strings.ReplaceAll(spell(obj), `"nodePort":`+from, `"nodePort":`+to)).(tree)
}
