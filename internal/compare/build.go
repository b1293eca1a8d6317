package compare

import "slices"

// Body returns what to apply: the desired value, except that ignored nodes, and
// those for which hold is true, are sent so that they stay as they are.
func (n *Node) Body(hold func(*Node) bool) any {
	switch {
	case n.Parent != nil && n.IsKey():
		return n.Want
	case n.Ignored() || n.Parent != nil && hold(n):
		return n.held()
	case n.Want == nil && n.oursByValue():
		return n.Carried()
	case n.Want == nil && (n.IsItem() || n.Atomic || !n.Inside && n.Recorded() && !n.Ours()):
		return nil
	case len(n.Children) == 0:
		return n.Want
	}
	body, empty := n.assemble(n.Children, func(child *Node) any { return child.Body(hold) })
	switch {
	case empty && (n.Want == nil || n.Have == nil):
		return nil
	case n.Have == nil && (len(n.Rules.Ignore) > 0 || !n.IsMap()):
		return n.Want // this part is being created, so it gets all its fields
	}
	return body
}

// held returns as much of the live value as must be sent for none of it to change.
// What is ours would be reset if it were left out. What is not, we must not come to own.
func (n *Node) held() any {
	switch {
	case n.Have == nil || n.Inside || !n.Recorded() || n.IsKey():
		return n.Have
	case !n.Ours():
		return nil
	case n.Unit():
		return n.Have
	}
	held, _ := n.assemble(n.liveOrder(), (*Node).held)
	return held
}

// Merged returns the live value with the desired one laid over it and the dropped
// ones gone, as an apply would leave it. Nodes for which revert is true stay as they are.
func (n *Node) Merged(revert func(*Node) bool) any {
	switch {
	case revert(n):
		return n.Have
	case !n.survives():
		return nil
	case n.Want == nil && n.Unit():
		return n.Have
	case len(n.Children) == 0 && n.Have != nil && n.Same(n.Want, n.Have):
		return n.Have
	case len(n.Children) == 0:
		return n.Want
	}
	merged, _ := n.assemble(n.mergedOrder(), func(child *Node) any { return child.Merged(revert) })
	return merged
}

// Carried returns the desired value with the live one at ignored nodes: what to create in the place of live.
func (n *Node) Carried() any {
	switch {
	case n.Ignored() && n.Have != nil:
		return n.Have
	case len(n.Rules.Ignore) == 0 || len(n.Children) == 0 || n.Want == nil && n.IsItem():
		return n.Want
	}
	if carried, empty := n.assemble(n.Children, (*Node).Carried); !empty {
		return carried
	}
	return n.Want
}

// Restored returns the live value with the desired one put in at the nodes that pass the test.
func (n *Node) Restored(test func(*Node) bool) any {
	switch {
	case test(n):
		return n.Want
	case n.Have == nil || len(n.Children) == 0:
		return n.Have
	}
	restored, _ := n.assemble(n.liveOrder(), func(child *Node) any { return child.Restored(test) })
	return restored
}

func (n *Node) liveOrder() []*Node {
	return slices.SortedStableFunc(slices.Values(n.Children), byHaveIndex)
}

func (n *Node) survives() bool { return n.Want != nil || !n.Dropped && !n.Inside }

// Survivors returns the children of the merged value, in its order.
func (n *Node) Survivors() []*Node {
	return slices.DeleteFunc(n.mergedOrder(), func(child *Node) bool { return !child.survives() })
}

// mergedOrder keeps strangers in their places, and puts wanted items into the others in desired order.
func (n *Node) mergedOrder() (order []*Node) {
	var wanted, live []*Node
	for _, child := range n.Children {
		if child.Want != nil || child.wantedNull() {
			wanted = append(wanted, child)
		}
		if child.Have != nil && !child.wantedNull() {
			live = append(live, child)
		}
	}
	slices.SortStableFunc(live, byHaveIndex)
	for _, place := range live {
		if place.Want == nil {
			if order = append(order, place); place.Dropped && len(wanted) > 0 && wanted[0].Have == nil {
				order, wanted = append(order, wanted[0]), wanted[1:] // a new item takes the place of a dropped one
			}
			continue
		}
		// A new item goes just before the one that follows it in desired.
		next := slices.IndexFunc(wanted, func(item *Node) bool { return item.Have != nil && item.Want != nil })
		order, wanted = append(order, wanted[:next+1]...), wanted[next+1:]
	}
	return append(order, wanted...)
}

// wantedNull tells whether n is a null in a desired list.
func (n *Node) wantedNull() bool { return n.IsItem() && n.wantIndex >= 0 && n.Want == nil }

// assemble builds a map or a list, whichever n is, from the values of some children.
func (n *Node) assemble(children []*Node, valueOf func(*Node) any) (value any, empty bool) {
	fields, items := map[string]any{}, []any{}
	for _, child := range children {
		switch v := valueOf(child); {
		case v == nil && !child.wantedNull():
		case child.IsItem():
			items = append(items, v)
		default:
			fields[child.Step.Name] = v
		}
	}
	if n.Children[0].IsItem() {
		return items, len(items) == 0
	}
	return fields, len(fields) == 0
}
