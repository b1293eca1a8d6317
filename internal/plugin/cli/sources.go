package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// This file points a scan at the files or at the cluster that a selection names.

func (s *selection) scanFiles(r *report, files *audit.Files) error {
	if !s.allNamespaces {
		files.Namespace = *s.kube.Namespace
	}
	r.namespace, r.coverage.Scope.Namespace = files.Namespace, files.Namespace
	for _, name := range r.coverage.Scope.Types {
		files.Types = append(files.Types, audit.ParseType(name))
	}
	err := files.Scan(s.files, s.In)
	for _, kind := range files.Kinds() {
		r.coverage.Kinds = append(r.coverage.Kinds, kind.Kind)
	}
	r.coverage.PassedOver, r.WithoutManagedFields = files.PassedOver, files.WithoutManagedFields
	if r.WithoutManagedFields != nil && slices.Contains(r.flags.failOn, "added") {
		r.Missed("additions", errors.New("--fail-on added needs managedFields: dump it with kubectl get --show-managed-fields"))
	}
	for _, name := range r.coverage.Scope.Types {
		if !slices.ContainsFunc(files.KnownKinds(), audit.ParseType(name).Matches) { // It may stand for objects that the files do have.
			r.Missed(name, errors.New("the files have no such type; with -f, categories such as all do not work: name the kinds"))
		}
	}
	return err
}

func (s *selection) scanCluster(ctx context.Context, r *report, filter audit.Filter, census *audit.Census, named arguments) error {
	cluster, err := s.connect(r)
	if err != nil {
		return err
	}
	if !s.allNamespaces {
		filter.Namespace = cluster.Namespace
	}
	cluster.Filter, cluster.Census, cluster.WithEvents = filter, census, s.explains
	if r.coverage.Cluster, err = s.clusterName(); err != nil {
		return err
	}
	resources, err := s.resources(cluster, named)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(resources, func(resource audit.Resource) bool { return resource.Namespaced }) {
		r.coverage.Scope.Namespace = cluster.Namespace
	}
	if named.objects != nil {
		return cluster.GetNamed(ctx, resources)
	}
	r.namespace = r.coverage.Scope.Namespace
	if named.types != nil {
		for _, resource := range resources {
			cluster.Types = append(cluster.Types, audit.TypeOf(resource.GroupKind()))
		}
	}
	return cluster.Scan(ctx, resources)
}

// resources returns the resource of each named object, or those of the named types, or all.
func (s *selection) resources(cluster *audit.Cluster, named arguments) (resources []audit.Resource, err error) {
	switch {
	case named.types != nil:
		return s.resolveAll(named.types)
	case named.objects == nil:
		return cluster.Resources()
	}
	for _, object := range named.objects {
		resource, err := s.resolve(object.typ)
		if err != nil {
			return nil, err
		}
		resources = append(resources, resource)
	}
	return resources, nil
}
