package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func TestBackupCountsEachObjectOnce(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	s.ensure(`{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}`)
	older := s.dump("cm/settings")
	s.kubectl(`patch cm/settings -p {"data":{"theme":"light"}}`)
	s.kubectl("label sa/store " + owner + "/paused=backup")
	folder := t.TempDir()
	for name, text := range map[string]string{
		"a-older.json": older, "b-newer.json": s.dump("cm"), "c-older.json": older,
		"hpa-a.json": s.dump("horizontalpodautoscalers.v2.autoscaling"), "hpa-b.json": s.dump("horizontalpodautoscalers.v1.autoscaling"),
		"version.json": `{"major": "1"}`, "log.yaml": "level: info: started", "z-parent.json": s.dump("sa/store"),
	} {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	s.drift("audit -f "+folder, 1, "Found 2 stamped objects", ": 1 intact, 1 edited.", "parent paused: backup",
		"Passed over what is not a Kubernetes object in "+filepath.Join(folder, "log.yaml"), "version.json", "Each counts once")
	s.drift("audit -f "+filepath.Join(folder, "version.json"), 2, "not a Kubernetes object")

	must(t, os.WriteFile(filepath.Join(folder, "cut.json"), []byte(older[:len(older)/2]), 0o600))
	s.drift("audit -f "+folder, 2, "error: "+filepath.Join(folder, "cut.json"))
}

func TestAliasesPastTheLimitNameTheFile(t *testing.T) {
	name := file(t, "a: &a "+strings.Repeat("x", 480_000)+"\nb: ["+strings.Repeat("*a,", 20_000)+"]\n")
	for _, command := range []string{"audit", "hash"} {
		run(t, "", command, "-f", name).expect(t, command, 2, name+": document 1: its YAML aliases make it larger than the limit of 64 MiB")
	}
}

func TestHashShowsNoValueOfASecret(t *testing.T) {
	for manifest, digestCode := range map[string]int{
		`{apiVersion: v1, kind: Secret, type: Opaque, metadata: {labels: {a: b}, annotations: {kapp.k14s.io/original: plantedvalue}}, stringData: {key: plantedvalue}}`: 0,
		`{apiVersion: v1, kind: Secret, stringdata: {key: plantedvalue}}`:                                                                                               2,
		`{apiVersion: v1, kind: Secret, key: plantedvalue, spec: {data: {a: plantedvalue}}, items: [plantedvalue]}`:                                                     2,
		`{apiVersion: v1, kind: secret, stringData: {key: plantedvalue}}`:                                                                                               2,
		`{apiVersion: core/v1, kind: Secret, stringData: {key: plantedvalue}}`:                                                                                          2,
	} {
		canonical, digest := run(t, manifest, "hash", "--canonical", "-f", "-"), run(t, manifest, "hash", "-f", "-")
		canonical.expect(t, manifest, 0, `"key":`)
		digest.expect(t, manifest, digestCode) // a digest of the misplaced values would confirm a guess
		if text := canonical.out + digest.out + digest.err; strings.Contains(text, "plantedvalue") {
			t.Errorf("%s: got %s", manifest, text)
		}
	}
	for _, misplaced := range []string{"data: {key: plantedvalue!}", "data: plantedvalue", "stringData: {key: [plantedvalue]}", "immutable: plantedvalue", "metadata: plantedvalue", "metadata: {annotations: plantedvalue}"} {
		if o := run(t, "{apiVersion: v1, kind: Secret, "+misplaced+"}", "hash", "--canonical", "-f", "-"); o.out+o.err == "" || strings.Contains(o.out+o.err, "plantedvalue") {
			t.Errorf("%s: got %v", misplaced, o)
		}
	}
}

func TestBidirectionalOverrideAloneIsEscaped(t *testing.T) {
	const dump = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a\u202eb", "annotations": {"a.io/last-applied-hash": "1"}}, "data": {"a": "a\u202eb"}}`
	for _, line := range []string{"audit", "audit -o yaml", "audit -o json", "explain", "hash", "hash --canonical"} {
		if o := run(t, dump, strings.Fields(line+" -f -")...); strings.Contains(o.out+o.err, "\u202e") || !strings.Contains(o.out, `a\u202eb`) {
			t.Errorf("%s: got %q", line, o.out+o.err)
		}
	}
}

func TestArchiveInAFolderIsAudited(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	s.kubectl(`patch cm/settings -p {"data":{"theme":"light"}}`)
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	fmt.Fprint(zipper, s.dump("cm"))
	folder := t.TempDir()
	name := filepath.Join(folder, "dump.json.gz")
	must(t, errors.Join(zipper.Close(), os.WriteFile(name, packed.Bytes(), 0o600)))
	for _, source := range []string{folder, name, "-"} {
		run(t, packed.String(), "audit", "-f", source).expect(t, source, 1, "changed: data.theme")
	}
	must(t, os.WriteFile(filepath.Join(folder, "more.tar.xz"), []byte("\xfd7zXZ"), 0o600))
	s.drift("audit -f "+folder, 2, "more.tar.xz: only .gz, .tar.gz, .tar and .zip")
}

// The record of this saved object has only digests of its parent's kind and name.
func TestOlderRecordNamesItsParentToo(t *testing.T) {
	var fixture struct{ Stored *unstructured.Unstructured }
	text, err := os.ReadFile("../../test/format/testdata/19626ae/parent-by-reference.yaml")
	must(t, errors.Join(err, yaml.Unmarshal(text, &fixture)))
	parent := fixture.Stored.GetOwnerReferences()[0]
	fixture.Stored.SetOwnerReferences(nil)
	dump, err := fixture.Stored.MarshalJSON()
	must(t, err)
	run(t, string(dump), "audit", "-f", "-", "--for", parent.Kind+"/"+parent.Name).expect(t, "its parent", 1, "deleted: metadata.ownerReferences")
	run(t, string(dump), "audit", "-f", "-", "--for", parent.Kind+"/other").expect(t, "another parent", 2, "found no object")
}

func TestPlainDumpIsNotBlamedOnTheSecret(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, password)
	out := s.drift("audit -f "+file(t, s.kubectl("get cm,secrets -o json")), 0, "1 unverifiable", "the dump has none for it")
	if strings.Contains(out, "has lost") {
		t.Errorf("got\n%s", out)
	}
}

func TestCategoryInFilesGetsAHint(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	const hint = "categories such as all do not work"
	dump := " -f " + file(t, s.dump("cm"))
	s.drift("audit all"+dump, 2, hint)
	s.drift("audit api-extensions"+dump, 2, hint)
	s.drift("audit all,cm"+dump, 2, hint, "1 intact", "except all")
	if out := s.drift("audit cm --owner other.example.com"+dump, 2); strings.Contains(out, hint) {
		t.Errorf("the type is in the files:\n%s", out)
	}
}
