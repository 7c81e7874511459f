package club

import (
	"maps"
	"slices"
	"testing"

	"github.com/induna/induna/cmd/internal/club/command"
)

func TestEveryVerbHasAHandlerAndEveryQuestionAPage(t *testing.T) {
	var names []string
	for _, verb := range command.Verbs() {
		names = append(names, verb.Name)
		if handlers[verb.Name] == nil {
			t.Errorf("%s has no handler in dispatch.go", verb)
		}
		asks := command.Command{Verb: verb}.IsQuestion()
		if hasPage := pages[verb.Name] != nil; asks != hasPage {
			t.Errorf("%s is a question: %v; it has a page in questions.go: %v", verb, asks, hasPage)
		}
	}
	used := slices.Concat(slices.Collect(maps.Keys(handlers)), gameMastersVerbs, hostsVerbs)
	for _, l := range limits {
		used = append(used, l.verbs...)
	}
	for _, name := range used {
		if !slices.Contains(names, name) {
			t.Errorf("%s is not among the verbs in command/verbs.go", name)
		}
	}
}
