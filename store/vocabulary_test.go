package store

import (
	"reflect"
	"testing"
)

func TestVocabulariesAreMergedAndErased(t *testing.T) {
	var a, b Vocabulary
	a.Meet("zuluwar", Veteran)
	a.Learn([]string{"/press"})
	b.Meet("zuluwar", Learner)
	b.Meet("table", Learner)
	b.Learn([]string{"table/seal", "/press"})
	want := Vocabulary{Games: map[string]Acquaintance{"zuluwar": Veteran, "table": Learner}, Terms: []string{"/press", "table/seal"}}
	if got := b.Plus(a); !reflect.DeepEqual(got, want) {
		t.Errorf("merged, they are %+v", got)
	}
	if left := (Member{Vocabulary: want}).erased().Vocabulary; !reflect.DeepEqual(left, Vocabulary{}) {
		t.Errorf("an erasure leaves %+v", left)
	}
}
