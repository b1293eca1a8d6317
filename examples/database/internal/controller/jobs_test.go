package controller

import (
	"slices"
	"sync"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/watch"
)

// recordJobs returns a function that lists each creation and each completion of a Job from now on, in the server's order.
func (s site) recordJobs() func() []string {
	var lock sync.Mutex
	var history []string
	s.Watch(&batchv1.JobList{}, func(event watch.Event) {
		lock.Lock()
		defer lock.Unlock()
		job := event.Object.(*batchv1.Job)
		if event.Type == watch.Added {
			history = append(history, job.Name+" was created")
		}
		if completion := job.Name + " is complete"; job.Status.CompletionTime != nil && !slices.Contains(history, completion) {
			history = append(history, completion)
		}
	})
	return func() []string {
		lock.Lock()
		defer lock.Unlock()
		return slices.Clone(history)
	}
}
