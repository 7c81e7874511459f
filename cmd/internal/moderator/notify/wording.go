package notify

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// Worded is a letter as plain text, with the Draft that its HTML will be made from.
type Worded struct {
	templates.Page
	Draft json.RawMessage
	// letter is nil for an answer that is being sent again.
	letter *templates.Letter
	// placeholder is true if the Page only stands in for one that has yet to be made from the draft.
	placeholder bool
}

// Word writes a whole letter, with its times in a named zone or else the club's.
func (w Writer) Word(letter *templates.Letter, zone string) (Worded, error) {
	letter.Club = w.Club
	letter.In(clock.Zone(zone, w.Zone))
	page, err := w.Pages.Write(*letter)
	if err != nil {
		return Worded{}, err
	}
	draft, err := json.Marshal(letter)
	if err != nil {
		return Worded{}, fmt.Errorf("keeping a letter's draft: %w", err)
	}
	return Worded{Page: page, Draft: draft, letter: letter}, nil
}

// wordShort is Word for use in a transaction, which must not wait for a long answer: a list, a history or a game's
// answer to a query. The draft has all of the letter, but the text only names its questions.
func (w Writer) wordShort(letter *templates.Letter, zone string) (Worded, error) {
	if !letter.Long() {
		return w.Word(letter, zone)
	}
	if h := letter.History; h != nil {
		wholeGame := h.Turn == 0 && h.Page <= 1
		lastReport := letter.Record && letter.Report && letter.Game.Status.Over()
		letter.Record = wholeGame || lastReport
	}
	letter.Club = w.Club
	if letter.Receipt != nil {
		letter.Receipt.Queries = distinctQueries(letter.Receipt.Queries)
	}
	short := WithoutLongAnswers(*letter)
	worded, err := w.Word(&short, zone)
	if err != nil {
		return Worded{}, err
	}
	worded.letter = letter
	worded.Draft, err = json.Marshal(letter)
	if err != nil {
		return Worded{}, fmt.Errorf("keeping a letter's draft: %w", err)
	}
	return worded, nil
}

// distinctQueries leaves one of each, however it was spelt.
func distinctQueries(queries []engine.Line) []engine.Line {
	asked := map[string]bool{"": true}
	var distinct []engine.Line
	for _, query := range queries {
		if !asked[query.Note] {
			distinct = append(distinct, query)
		}
		asked[query.Note] = true
	}
	return distinct
}

// WithoutLongAnswers returns a letter that has, in place of each, a note which names the question.
func WithoutLongAnswers(l templates.Letter) templates.Letter {
	l.Notes = slices.Clone(l.Notes)
	for i := range l.Notes {
		l.Notes[i].Question = nil
	}
	if l.History != nil {
		l.Notes = append(l.Notes, templates.Note{Kind: templates.NoteQuestion, Name: l.History.Command(l.History.Page)})
		l.History = nil
		l.Record = false
	}
	if l.Review != nil {
		l.Notes = append(l.Notes, templates.Note{Kind: templates.NoteQuestion, Name: l.Review.Command()})
		l.Review = nil
	}
	if l.Receipt != nil {
		for _, query := range l.Receipt.Queries {
			l.Notes = append(l.Notes, templates.Note{Kind: templates.NoteQuestion, Name: query.Note})
		}
		l.Receipt = new(*l.Receipt)
		l.Receipt.Queries = nil
	}
	return l
}

// unfinished reports whether the text lacks something that the draft has, so that the letter cannot go yet.
func (w Worded) unfinished() (bool, error) {
	letter := w.letter
	// An answer that is being sent again has only its draft.
	if letter == nil && w.Draft != nil {
		if err := json.Unmarshal(w.Draft, &letter); err != nil {
			return false, fmt.Errorf("reading an earlier answer: %w", err)
		}
	}
	if letter != nil && letter.Campaign != nil && letter.Campaign.Orders != nil && letter.Campaign.Orders.ToCheck {
		return true, nil
	}
	return w.placeholder || letter != nil && letter.Long(), nil
}
