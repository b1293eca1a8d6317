package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// fieldManager is the name under which pause and resume write. It must not start with "kubectl":
// each Flux sync takes over the fields of such managers and then removes them, which would end the pause.
const fieldManager = "hashdrift-pause"

// subject is the object that pause or resume is given: a child, a parent, or both.
type subject struct {
	*env
	cluster  *audit.Cluster
	sink     *collector
	resource audit.Resource
	obj      *unstructured.Unstructured
	// inventoryOwners keep an inventory on obj.
	inventoryOwners []string
	// own and children are the findings about the object itself, and about those that it is the parent of.
	own, children []*audit.Finding
	// orphans have lost their stamp and their parent's name, as by kubectl replace, and are in no inventory. They may be its children.
	orphans []*audit.Finding
	// unchecked are the inventories, and the children in them, that could not be read.
	unchecked []miss
}

func (e *env) readSubject(ctx context.Context, args []string, owner string) (s *subject, err error) {
	named, err := parseArguments(args)
	if err != nil || len(named.objects) != 1 {
		return nil, cmp.Or(err, errNameOneObject)
	}
	typ, name := named.objects[0].typ, named.objects[0].name
	if err := validateOwner(owner); err != nil {
		return nil, err
	}
	s = &subject{env: e, sink: &collector{progress: newProgress(e.ErrOut)}}
	if s.cluster, err = e.connect(s.sink); err != nil {
		return nil, err
	}
	if s.resource, err = e.resolve(typ); err != nil {
		return nil, err
	}
	s.cluster.Owner = owner
	s.obj, err = s.cluster.Get(ctx, s.resource, name)
	s.own = s.sink.take()
	if err != nil {
		return nil, err
	}
	s.inventoryOwners = audit.InventoryOwners(s.obj)
	if s.mayBeParent() {
		err = s.findChildren(ctx)
	}
	return s, err
}

func (s *subject) name() string { return s.resource.Name(s.obj.GetName()) }

func isInherited(f *audit.Finding) bool { return f.State == drift.Inherited }

// mayBeParent tells whether a search for children is worth its time. One
// operator's child can be another's parent, but then it is a custom resource or has an inventory.
func (s *subject) mayBeParent() bool {
	return len(s.own) == 0 || !clientgoscheme.Scheme.IsGroupRegistered(s.resource.Group) || len(s.inventoryOwners) > 0
}

// findChildren looks in the object's namespace, or everywhere for a cluster-scoped object.
func (s *subject) findChildren(ctx context.Context) error {
	found, err := s.scanChildren(ctx, s.obj.GetNamespace(), "")
	for _, f := range found {
		switch {
		case f.Parent == nil:
			s.orphans = append(s.orphans, f)
		case f.Parent.Namespace == "":
			s.children = append(s.children, f)
		}
	}
	return err
}

// findDistantChildren looks for the children that are in other namespaces or in none, which have a label instead of an owner reference.
func (s *subject) findDistantChildren(ctx context.Context, owner string) error {
	if !s.resource.Namespaced {
		return nil // findChildren has looked everywhere
	}
	found, err := s.scanChildren(ctx, "", annotate.ParentKey(owner))
	for _, f := range found {
		if f.Owner == owner && f.Parent != nil && f.Parent.Namespace == s.obj.GetNamespace() {
			s.children = append(s.children, f)
		}
	}
	return err
}

// findListedChildren adds the children that only an inventory leads to, because they were deleted or replaced.
func (s *subject) findListedChildren(ctx context.Context) {
	cluster, sink := *s.cluster, &collector{progress: s.sink.progress}
	cluster.Sink = sink
	cluster.GetListed(ctx, s.obj, s.children)
	s.children, s.unchecked = append(s.children, sink.take()...), sink.missed
}

// findItselfListed gives an object with no stamp a finding if it has replaced a child that an inventory lists.
func (s *subject) findItselfListed(ctx context.Context) error {
	cluster := *s.cluster
	cluster.Named, cluster.Census = []audit.Named{{Type: audit.TypeOf(s.resource.GroupKind()), Name: s.obj.GetName()}}, audit.NewCensus(nil)
	err := cluster.GetNamed(ctx, []audit.Resource{s.resource})
	s.own = s.sink.take()
	return err
}

func (s *subject) scanChildren(ctx context.Context, namespace, selector string) ([]*audit.Finding, error) {
	cluster := *s.cluster
	cluster.Namespace, cluster.Selector = namespace, selector
	cluster.ParentType, cluster.ParentName = audit.TypeOf(s.resource.GroupKind()), s.obj.GetName()
	resources, err := cluster.Resources()
	if err == nil {
		err = cluster.Scan(ctx, resources)
	}
	return slices.DeleteFunc(s.sink.take(), isInherited), err
}

// owners returns the owner that was asked for, or else those of the object, of its inventories and of its children.
func (s *subject) owners(more ...string) []string {
	if s.cluster.Owner != "" {
		return []string{s.cluster.Owner}
	}
	for _, f := range slices.Concat(s.own, s.children) {
		more = append(more, f.Owner)
	}
	more = append(more, s.inventoryOwners...)
	slices.Sort(more)
	return slices.Compact(slices.DeleteFunc(more, func(owner string) bool { return annotate.ValidateOwner(owner) != nil }))
}

func (s *subject) errNoOwner() error {
	return fmt.Errorf("found no hashdrift stamp on %s or on a child of it; name its operator with --owner", s.name())
}

// printRemarks says what could not be read on the way.
func (s *subject) printRemarks() {
	for _, remark := range slices.Compact(s.sink.remarks) {
		printRemark(s.ErrOut, remark)
	}
	var missed []string
	for _, m := range s.sink.missed {
		missed = append(missed, m.What)
	}
	if missed = slices.Compact(slices.Sorted(slices.Values(missed))); missed != nil {
		printRemark(s.ErrOut, "Some children may be missing here, because these types could not be listed everywhere: "+object.Enumerate(missed, 5)+".")
	}
}

// setPause pauses the object for the owners, or ends their pauses if the reason is empty.
func (s *subject) setPause(ctx context.Context, owners []string, reason string, dryRun bool) error {
	client, err := s.metadataClient(s.resource, s.obj.GetNamespace())
	if err != nil {
		return err
	}
	labels, annotations := map[string]any{}, map[string]any{}
	for _, owner := range owners {
		key, reasonKey := object.PauseKey(owner), object.PauseReasonKey(owner)
		if reason == "" {
			labels[key], annotations[key], annotations[reasonKey] = nil, nil, nil
		} else {
			labels[key], annotations[reasonKey] = object.PauseLabelValue(reason), reason
		}
	}
	metadata := map[string]any{"labels": labels, "annotations": annotations}
	patch, _ := json.Marshal(map[string]any{"metadata": metadata}) // It has only texts.
	options := metav1.PatchOptions{FieldManager: fieldManager}
	if dryRun {
		options.DryRun = []string{metav1.DryRunAll}
	}
	stored, err := client.Patch(ctx, s.obj.GetName(), types.MergePatchType, patch, options)
	if err != nil && kinds.IsSecret(s.obj.GroupVersionKind()) {
		return server.WithoutValues(err)
	} else if err != nil || reason == "" {
		return err
	}
	for _, owner := range owners {
		if _, paused := object.PauseOf(stored, owner); !paused {
			return fmt.Errorf("the server did not store the label %s; an admission webhook may have removed it", object.PauseKey(owner))
		}
	}
	return nil
}

func (s *subject) say(format string, args ...any) {
	fmt.Fprintln(s.Out, object.Escape(fmt.Sprintf(format, args...)))
}

// collector is the audit.Sink that keeps what it is given.
type collector struct {
	*progress
	findings []*audit.Finding
	missed   []miss
	remarks  []string
}

func (c *collector) Found(f *audit.Finding) {
	c.findings = append(c.findings, f)
	c.found++
}

func (c *collector) Missed(what string, why error) {
	c.missed = append(c.missed, miss{what, why.Error()})
}

func (c *collector) Remark(sentence string) { c.remarks = append(c.remarks, sentence) }

// take returns the findings since it was last called.
func (c *collector) take() (findings []*audit.Finding) {
	c.clear()
	findings, c.findings = c.findings, nil
	return findings
}
