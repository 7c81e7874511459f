package store

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store/nameform"
)

func inNewStore(t *testing.T, work func(tx *Tx)) {
	s, err := Open(filepath.Join(t.TempDir(), "db"), founding)
	must(t, err)
	defer s.Close()
	must(t, s.Update(func(tx *Tx) error {
		work(tx)
		return nil
	}))
}

func randomWord(r *rand.Rand) string {
	letters := []rune("abcdé")
	word := make([]rune, 2+r.IntN(5))
	for i := range word {
		word[i] = letters[r.IntN(len(letters))]
	}
	return string(word)
}

func randomName(r *rand.Rand) string {
	return fmt.Sprintf([]string{"%s %s", "%s, %s", "%s, %s ab", "%s, %s, Jr", "%s%.0s"}[r.IntN(5)], randomWord(r), randomWord(r))
}

func TestTheIndexFindsWhatReadingEveryMemberWould(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	inNewStore(t, func(tx *Tx) {
		var members []Member
		forms := map[string]nameform.Fit{}
		for range 200 {
			member := Member{Membership: Active, Name: randomName(r)}
			must(t, tx.Members().Put(&member))
			members = append(members, member)
			maps.Copy(forms, nameform.Forms(member.Name))
		}
		for i := range 200 {
			typed := []string{randomWord(r), nameform.Spoken(members[i].Name), members[i].Name}[i%3]
			called := slices.Collect(tx.Members().Named(nameform.Key(typed)))
			for _, member := range members {
				if nameform.Likeness(member.Name, typed) != nameform.NoMatch && !slices.Contains(called, member.ID) {
					t.Errorf("%q does not find %q", typed, member.Name)
				}
			}
			near := tx.Members().NamesNear(typed)
			for form := range forms {
				if _, typo := spelling.Nearest(typed, []string{form}); typo && !slices.Contains(near, form) {
					t.Errorf("%q is not found near %q", form, typed)
				}
			}
		}
		if near := tx.Members().NamesNear("zzzzzzzz"); near != nil {
			t.Errorf("a word like no name is near %q", near)
		}
	})
}

func TestTheIndexFollowsEveryChange(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	inNewStore(t, func(tx *Tx) {
		someone := func() MemberID { return MemberID(1 + r.IntN(10)) }
		for range 300 {
			membership := []Membership{Applicant, Active, Active, Stopped, Erased}[r.IntN(5)]
			must(t, tx.Members().Put(&Member{ID: someone(), Membership: membership, Name: randomName(r), Assistant: r.IntN(3) == 0}))
			must(t, tx.Offers().Put(Offer{Number: r.IntN(8), Takers: []Taker{{Member: someone()}}, Invited: []MemberID{someone()}}))
			must(t, tx.Offers().Delete(r.IntN(16)))
			cup := Tournament{Name: fmt.Sprint("Cup", r.IntN(8)), Stage: []Stage{Entering, Playing, Finished}[r.IntN(3)]}
			must(t, tx.Tournaments().Put(cup))
		}
		must(t, tx.Games().Put(Game{Name: "Ulundi", Arrangements: Arrangements{Seats: []Seat{{Former: []Tenure{{Member: 11}}}}}}))
		kept := tx.bucket(indexBucket).keys(nil)
		must(t, tx.Reindex())
		if afresh := tx.bucket(indexBucket).keys(nil); !slices.EqualFunc(kept, afresh, bytes.Equal) {
			t.Errorf("the index was kept as\n%q\nbut is made as\n%q", kept, afresh)
		}
		games, err := tx.Games().PlayedBy(11)
		if err != nil || !slices.Equal(games, []string{"Ulundi"}) {
			t.Errorf("a former player has sat in %q, %v", games, err)
		}
	})
}

func TestTheMigrationBuildsTheIndex(t *testing.T) {
	inNewStore(t, func(tx *Tx) {
		must(t, tx.Members().PutUnindexed(&Member{Membership: Active, Name: "Ray, Bob"}))
		must(t, fromFormat1(tx))
		if found := slices.Collect(tx.Members().Named("bob")); !slices.Equal(found, []MemberID{1}) {
			t.Errorf("Bob finds %v", found)
		}
	})
}
