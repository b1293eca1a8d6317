package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Completion offers what it can: a cluster that does not answer gives no candidates, and no error.

func complete(cmd *cobra.Command, flag string, candidates cobra.CompletionFunc) {
	utilruntime.Must(cmd.RegisterFlagCompletionFunc(flag, candidates))
}

func matching(candidates []string, typed string) ([]string, cobra.ShellCompDirective) {
	slices.Sort(candidates)
	return slices.DeleteFunc(candidates, func(c string) bool { return !strings.HasPrefix(c, typed) || object.Escape(c) != c }), cobra.ShellCompDirectiveNoFileComp
}

func (e *env) completeContexts(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	config, _ := e.kube.ToRawKubeConfigLoader().RawConfig()
	return matching(slices.Collect(maps.Keys(config.Contexts)), typed)
}

func (e *env) completeNamespaces(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return matching(e.names(cmd, "namespaces", ""), typed)
}

func (e *env) completeObjects(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 1 && !strings.Contains(args[0], "/") {
		return matching(e.names(cmd, args[0], ""), typed)
	}
	if typ, _, named := strings.Cut(typed, "/"); named {
		return matching(e.names(cmd, typ, typ+"/"), typed)
	}
	var types []string
	if client, err := e.kube.ToDiscoveryClient(); err == nil && len(args) == 0 {
		earlier := typed[:strings.LastIndex(typed, ",")+1]
		lists, _ := client.ServerPreferredResources()
		for _, list := range lists {
			for _, r := range list.APIResources {
				if slices.Contains(r.Verbs, "list") {
					types = append(types, earlier+r.Name)
				}
			}
		}
	}
	return matching(types, typed)
}

func (e *env) names(cmd *cobra.Command, typ, prefix string) (names []string) {
	resource, err := e.resolve(typ)
	if err != nil {
		return nil
	}
	namespace, _, _ := e.kube.ToRawKubeConfigLoader().Namespace()
	client, err := e.metadataClient(resource, namespace)
	if err != nil {
		return nil
	}
	list, err := client.List(cmd.Context(), metav1.ListOptions{Limit: 1000})
	if err != nil {
		return nil
	}
	for _, item := range list.Items {
		names = append(names, prefix+item.Name)
	}
	return names
}
