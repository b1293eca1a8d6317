package server

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The server's messages quote values, and at times a whole object. Errors end up in logs and in status conditions.

// ownWords matches the refusals of the server itself that name no field and quote no value: a full quota, and a lack of rights.
var ownWords = regexp.MustCompile(forbiddenPrefix + `(exceeded quota: |` + anyMissingVerb + `)[^\n]*$`)

// WithoutValues keeps the code, the reason and the field paths of the server's answer, and drops its messages.
// That is all that is safe to pass on about a Secret, or to put into an event.
func WithoutValues(err error) error {
	was := statusOf(err)
	if was.Code == 0 {
		return err
	}
	status := metav1.Status{Status: was.Status, Code: was.Code, Reason: was.Reason, Details: &metav1.StatusDetails{}}
	words := []string{strings.TrimSpace(fmt.Sprintf("the server answered %d %s", was.Code, was.Reason))}
	if was.Details != nil {
		status.Details.RetryAfterSeconds, status.Details.Kind = was.Details.RetryAfterSeconds, was.Details.Kind
	}
	if apierrors.IsNotFound(err) && status.Details.Kind == "namespaces" {
		words = append(words, "the namespace does not exist")
	}
	// What a 500 means is only in its message. These words are constants of ours, so they cannot contain a value.
	if obstacle := obstacleIn(was); obstacle != "" {
		words = append(words, obstacle)
	}
	if is500AboutVersion(was) {
		words = append(words, "it mentions the resourceVersion")
	}
	for _, cause := range causesOf(err) {
		status.Details.Causes = append(status.Details.Causes, metav1.StatusCause{Type: cause.Type, Field: cause.Field})
		words = append(words, strings.TrimSpace(string(cause.Type)+" "+cause.Field))
	}
	status.Message = strings.Join(words, ": ") + " (its message is withheld, as it may quote a value)"
	if ownWords.MatchString(was.Message) {
		status.Message = was.Message
	}
	return &apierrors.StatusError{ErrStatus: status}
}

// withoutDumps keeps the server's answer, less any object, diff or long text that it quotes.
func withoutDumps(err error) error {
	status := statusOf(err)
	if status.Code == 0 {
		return err
	}
	status = *status.DeepCopy()
	if len(causesOf(err)) == 0 {
		status.Message = beforeDump(status.Message)
		return &apierrors.StatusError{ErrStatus: status}
	}
	for i, cause := range status.Details.Causes {
		brief := briefCause(cause.Message)
		status.Details.Causes[i].Message = brief
		status.Message = strings.Replace(status.Message, cause.Message, brief, 1)
	}
	return &apierrors.StatusError{ErrStatus: status}
}

var (
	quotedValue = regexp.MustCompile(`^(Invalid|Unsupported|Duplicate) value: `)
	// dump matches the start of an object in JSON or in Go's syntax, and of a diff.
	dump = regexp.MustCompile(`\{\\?"|&?[\w.\[\]*]+\{\w+:|\n\s*(@@|[-+ \x{a0}]*[\w.]+\{)`)
)

// briefCause shortens a message such as `Invalid value: {"metadata":...}: field is immutable`.
func briefCause(message string) string {
	const longestValue = 100
	prefix := quotedValue.FindString(message)
	rest := message[len(prefix):]
	if prefix == "" {
		return beforeDump(message)
	}
	end := max(strings.LastIndex(rest, "}: "), strings.LastIndex(rest, "]: ")) + 1
	if text, err := strconv.QuotedPrefix(rest); err == nil {
		end = len(text)
	}
	if end > longestValue || dump.MatchString(rest[:end]) {
		rest = "(not shown)" + rest[end:]
	}
	return prefix + beforeDump(rest)
}

func beforeDump(message string) string {
	if at := dump.FindStringIndex(message); at != nil {
		return strings.TrimSpace(message[:at[0]]) + " (the rest quotes the object, and is not shown)"
	}
	return message
}
