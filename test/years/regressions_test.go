package years

import "testing"

var regressions = []struct{ promise, history string }{
	{
		"a hotfix that was moved into the spec stays while its migration runs",
		"pause:a set-image:a day adopt:a resume:a day",
	},
	{
		"a drain lets no more shards roll than the limit",
		"months drain:1 moment release:sidecar pass",
	},
	{
		"a pod below the partition stays on its version when the disks grow",
		"partition:a upgrade:a day grow:a day drain:0 day",
	},
	{
		"pruning keeps a custom resource that owns a claim",
		"archive:b day",
	},
	{
		"pruning keeps a shard that still owns a claim after a switch to Retain",
		"delete-disks:a day strand:a delete-disks:a day remove-shard:a day",
	},
	{
		"a retained password that is being replaced outlives its parent",
		"release:password kill-after:delete pass delete:a",
	},
	{
		"it also outlives an orphaning deletion",
		"release:password kill-after:delete pass delete-orphan:a create:a",
	},
	{
		"the successor from a restored copy does not name the former parent",
		"snapshots:a grow:a pass restore:a",
	},
	{
		"a restored migration holds up the next one",
		"upgrade:a pass restore:a upgrade:a",
	},
	{
		"a restored shard with no tie keeps its Service",
		"delete-disks:a day restore:a day remove-shard:a",
	},
	{
		"a migration that has failed says what to do",
		"fail-migration upgrade:a day",
	},
	{
		"a write that rolls nothing does not give back the place of a roll",
		"release:password moment partition:a pass",
	},
	{
		"a shard that was removed during its replacement costs no call at rest",
		"snapshots:a grow:a pass remove-shard:a",
	},
	{
		"a restored parent that is deleted with orphaning keeps its Secret in the other namespace",
		"restore:a delete-orphan:a",
	},
	{
		"a new process counts a rolling workload as soon as it knows the kind",
		"remove-shard:a moment release:password pass",
	},
}

// These are short histories for faults that the library has had, which a quick run may happen not to draw.
func TestRegressions(t *testing.T) {
	t.Parallel()
	var texts []string
	for _, c := range regressions {
		texts = append(texts, c.history)
	}
	report := startSuite(t).Run(parseAll(t, texts))
	for _, group := range report.Groups {
		for _, number := range group.Numbers {
			t.Errorf("It is no longer true that %s.", regressions[number-1].promise)
		}
	}
	if t.Failed() {
		report.Print(t.Output())
	}
}
