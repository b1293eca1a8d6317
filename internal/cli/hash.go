package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/manifest"
	"github.com/hashdrift/hashdrift/internal/show"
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
		Long:  "Print the digest of each manifest, as the hash annotation holds it. That of a Secret covers its keys but not its values.",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return h.run() },
	}
	cmd.Flags().StringArrayVarP(&h.files, "filename", "f", nil, "A file, a folder, or - for standard input")
	cmd.Flags().BoolVar(&h.canonical, "canonical", false, "Print the JSON that is hashed instead, one object on a line")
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
			fmt.Fprintf(h.ErrOut, "error: %s: %s\n", show.Text(file), show.Text(err.Error()))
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
		return errors.New("no object found")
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
		return string(text), err
	}
	sum, err := hash.Of(hashable)
	name := obj.GetKind() + " " + strings.TrimPrefix(obj.GetNamespace()+"/"+obj.GetName(), "/")
	return sum.String() + "  " + show.Text(name), err
}
