package cli

import (
	"regexp"
	"strings"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// suggest spells a kubectl command that reaches the same cluster, and that is safe to paste into a shell.
func (e *env) suggest(namespace string, args ...string) string {
	words := append([]string{"kubectl"}, args...)
	for _, flag := range [][2]string{
		{"-n", namespace}, {"--kubeconfig", *e.kube.KubeConfig}, {"--context", *e.kube.Context},
		{"--cluster", *e.kube.ClusterName}, {"--server", *e.kube.APIServer},
	} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	for i, word := range words {
		if !shellSafe.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return object.Escape(strings.Join(words, " "))
}

var shellSafe = regexp.MustCompile(`^[\w./:=@-]+$`)
