package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/manifest"
)

type hashCommand struct {
	*env
	files     []string
	canonical bool
}

func newHash(e *env) *cobra.Command {
	h := &hashCommand{env: e}
	cmd := &cobra.Command{
		Use:   "hash -f FILE|DIR|-",
		Short: "Print the digest of each manifest",
		Long:  "Print the digest of each manifest, as the hash annotation holds it. The digest of a Secret covers its keys but not its values.",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return h.run() },
	}
	cmd.Flags().StringArrayVarP(&h.files, "filename", "f", nil, "Read a file, an archive, a folder, or - for standard input")
	cmd.Flags().BoolVar(&h.canonical, "canonical", false, "Print the JSON that is hashed instead, one object on a line, with a Secret's values hidden")
	return cmd
}

func (h *hashCommand) run() error {
	if h.files == nil {
		return errors.New("name the manifests with -f")
	}
	out, printed := bufio.NewWriter(h.Out), 0
	var outcome error
	failed := func(file string, err error) bool {
		if err != nil {
			fmt.Fprintf(h.ErrOut, "error: %s: %s\n", object.Escape(file), object.Escape(err.Error()))
			outcome = exit(exitError)
		}
		return err != nil
	}
	for _, path := range h.files {
		for file, err := range manifest.Files(path, h.In) {
			if failed(file.Name, err) {
				continue
			}
			for obj, err := range manifest.Objects(file) {
				if file.MayPassOver(err) {
					printNote(h.ErrOut, manifest.PassedOver(file.Name))
					continue
				}
				if failed(file.Name, err) {
					continue
				}
				if line, err := h.line(obj.Unstructured); !failed(file.Name, obj.Locate(err)) {
					fmt.Fprintln(out, line)
					printed++
				}
			}
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if printed == 0 && outcome == nil {
		return errors.New("found no object in the manifests")
	}
	return outcome
}

func (h *hashCommand) line(obj *unstructured.Unstructured) (string, error) {
	hashable, err := kinds.Hashable(obj, obj.GroupVersionKind())
	if err != nil {
		return "", err
	}
	if h.canonical {
		text, err := hash.Canonical(hashable)
		if err == nil && isMeantAsSecret(obj) {
			text, err = redactSecret(text)
		}
		return string(object.EscapeJSON(text)), err
	}
	if isMeantAsSecret(obj) {
		if err := checkSecretDigest(obj); err != nil {
			return "", err
		}
	}
	sum, err := hash.Of(hashable)
	name := obj.GetKind() + " " + strings.TrimPrefix(obj.GetNamespace()+"/"+obj.GetName(), "/")
	return sum.String() + "  " + object.Escape(name), err
}
