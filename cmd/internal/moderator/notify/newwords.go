package notify

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// A term is explained in the first letter that uses it to a member, and then no more. The terms are chosen as the
// letter is queued and kept in its draft, so it says the same however late or often it is rendered.

// pupil is the reader of one letter, as someone who may not know all its words.
type pupil struct {
	store.Member
	// changed is true once their Vocabulary needs saving.
	changed bool
}

// meet returns a letter's reader, and marks the letter if it is their first report as a newcomer to its game.
func (w Writer) meet(tx *store.Tx, member store.Member, letter *templates.Letter) (*pupil, error) {
	p := &pupil{Member: member}
	if w.Replaying || member.Membership != store.Active {
		return nil, nil
	}
	rules := letter.Game.Rules
	for _, name := range slices.Compact([]string{"", rules}) {
		if p.Vocabulary.Games[name] != store.Stranger {
			continue
		}
		acquaintance, err := acquaintanceOf(tx, member.ID, name)
		if err != nil {
			return nil, fmt.Errorf("finding what player %d has played: %w", member.ID, err)
		}
		p.meet(name, acquaintance)
	}
	if letter.Report && letter.Game.Role != engine.Public && p.Vocabulary.Games[rules] == store.Onlooker {
		p.meet(rules, store.Learner)
		lesson, begun := member.Lessons[rules]
		finished := begun && lesson == ""
		letter.Newcomer = true
		letter.Tutorial = w.Pages.Course(rules) != nil && !finished
	}
	return p, nil
}

func (p *pupil) meet(rules string, a store.Acquaintance) {
	p.Vocabulary.Meet(rules, a)
	p.changed = true
}

// acquaintanceOf looks for a turn that a member has taken under some rules or, if they are empty, under any.
func acquaintanceOf(tx *store.Tx, id store.MemberID, rules string) (store.Acquaintance, error) {
	for _, entry := range append(tx.Members().MergedInto(id), id) {
		names, err := tx.Games().PlayedBy(entry)
		if err != nil {
			return store.Stranger, err
		}
		for _, name := range names {
			g, err := tx.Games().Get(name)
			if err != nil {
				return store.Stranger, err
			}
			if (rules == "" || g.Rules == rules) && tookTurns(g, entry) {
				return store.Veteran, nil
			}
		}
	}
	return store.Onlooker, nil
}

func tookTurns(g store.Game, id store.MemberID) bool {
	return slices.ContainsFunc(g.Seats, func(seat store.Seat) bool {
		return slices.ContainsFunc(seat.Tenures(), func(t store.Tenure) bool {
			return t.Member == id && t.Punctuality.OnTime+t.Punctuality.Late > 0
		})
	})
}

func (p *pupil) knows(term templates.Term) bool {
	return p.Vocabulary.Games[term.Rules] == store.Veteran || slices.Contains(p.Vocabulary.Terms, term.ID())
}

func (p *pupil) learn(terms []templates.Term) {
	if len(terms) == 0 {
		return
	}
	var ids []string
	for _, term := range terms {
		ids = append(ids, term.ID())
	}
	p.Vocabulary.Learn(ids)
	p.changed = true
}

// save keeps what the pupil has been told. A nil one is a reader of whom no track is kept.
func (p *pupil) save(tx *store.Tx) error {
	if p == nil || !p.changed {
		return nil
	}
	member, err := tx.Members().Get(p.ID)
	if err != nil {
		return fmt.Errorf("reading player %d: %w", p.ID, err)
	}
	member.Vocabulary = p.Vocabulary
	return tx.Members().Put(&member)
}

// explainsWords is false of a letter whose reader has something else to attend to, or has asked what a word means.
func explainsWords(l *templates.Letter) bool {
	trial := l.Receipt != nil && l.Receipt.Trial
	return l.Refusal == nil && !trial && !l.Help && !l.Rules && !l.Master && l.Repeat == "" && !l.Confirming()
}

// wordFor is wordShort with the terms explained that are new to the letter's reader, who may be nil.
func (w Writer) wordFor(p *pupil, letter *templates.Letter, zone string) (Worded, error) {
	worded, err := w.wordShort(letter, zone)
	if err != nil || p == nil || !explainsWords(letter) {
		return worded, err
	}
	if lesson := letter.Lesson; lesson != nil {
		// A lesson explains its own.
		if lesson.Next != nil {
			p.learn(w.Pages.TermsIn(letter.Game.Rules, lesson.Next.Idea, p.knows))
		}
		return worded, nil
	}
	letter.NewWords = w.NewWordsIn(p.Member, letter, worded.Text)
	if letter.NewWords == nil {
		return worded, nil
	}
	explained, err := w.wordShort(letter, zone)
	// A club's own "letter" may have no place for them.
	if explained.Text != worded.Text {
		p.learn(letter.NewWords)
	}
	return explained, err
}

// NewWordsIn returns the terms to explain in a letter, given its text without them.
func (w Writer) NewWordsIn(reader store.Member, letter *templates.Letter, text string) []templates.Term {
	if !explainsWords(letter) {
		return nil
	}
	p := pupil{Member: reader}
	terms := w.Pages.TermsIn(letter.Game.Rules, text, p.knows)
	return terms[:min(len(terms), templates.MostNewWords)]
}

// KeepExplained notes the terms of a letter to a crowd, which is worded only after it has been queued.
func KeepExplained(tx *store.Tx, reader store.Member, terms []templates.Term) error {
	p := pupil{Member: reader}
	p.learn(terms)
	return p.save(tx)
}
