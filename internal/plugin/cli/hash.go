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
		Long:  "Print the digest of each manifest, as the hash annotation has it. The digest of a Secret covers its keys but not its values.",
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
	for obj, err := range manifest.Read(h.files, h.In) {
		var line string
		if err == nil {
			line, err = h.line(obj.Unstructured)
			err = obj.Locate(err)
		}
		switch {
		case obj.File.MayPassOver(err):
			printRemark(h.ErrOut, "Passed over what is not a Kubernetes object in "+obj.File.Name+".")
		case err != nil:
			printError(h.ErrOut, miss{obj.File.Name, err.Error()})
			outcome = exit(exitError)
		default:
			fmt.Fprintln(out, line)
			printed++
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
