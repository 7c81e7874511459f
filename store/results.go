package store

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// Event is what a game is played for, if anything.
type Event struct {
	Kind EventKind `json:"kind"`
	// Name is the tournament's or, in a split match, the other game's.
	Name string `json:"name,omitempty"`
}

// EventKind is a sort of Event.
type EventKind string

// The kinds of event.
const (
	PracticeGame   EventKind = "practice"
	MatchGame      EventKind = "match"
	LadderGame     EventKind = "ladder"
	TournamentGame EventKind = "tournament"
)

// Result is a finished game as ratings see it, or else a rating brought from
// another club. Every Rating follows from the results, which only a master's correction changes.
type Result struct {
	Number int       `json:"number"`
	At     time.Time `json:"at"`
	// Pool is the list that it counts in, beside the Overall one.
	Pool     string   `json:"pool"`
	Game     string   `json:"game,omitempty"`
	Summary  string   `json:"summary,omitempty"`
	Finishes []Finish `json:"finishes,omitempty"`
	Brought  *Rating  `json:"brought,omitempty"`
	// Scoring, ByScore and Manners are as in the game's terms.
	Scoring Scoring `json:"scoring,omitempty"`
	ByScore bool    `json:"by_score,omitempty"`
	Manners Manners `json:"manners,omitzero"`
}

// Finish is how one person fared in a game.
type Finish struct {
	Member      MemberID    `json:"member"`
	Role        engine.Role `json:"role"`
	Fate        Fate        `json:"fate"`
	Rated       bool        `json:"rated,omitempty"`
	Punctuality Punctuality `json:"punctuality,omitzero"`
	// Score is 0 unless the game had a system of scoring, and Team unless it had teams.
	Score float64 `json:"score,omitempty"`
	Team  int     `json:"team,omitempty"`
}

// Opposes reports whether another finish is an opponent's.
func (f Finish) Opposes(other Finish) bool {
	return other.Member != f.Member && (f.Team == 0 || other.Team != f.Team)
}

// Fate ranks the ways to finish. Of two players, the one with the higher beat the other.
type Fate int

// Left is for a seat that was given up, and so counts below any that was played out.
const (
	Left Fate = iota
	Lost
	Drew
	Won
)

// Punctuality counts a person's turns by when their orders came, and the seats that they abandoned.
type Punctuality struct {
	OnTime    int `json:"on_time,omitempty"`
	Late      int `json:"late,omitempty"`
	Missed    int `json:"missed,omitempty"`
	Abandoned int `json:"abandoned,omitempty"`
}

// Plus adds two counts.
func (p Punctuality) Plus(q Punctuality) Punctuality {
	p.OnTime += q.OnTime
	p.Late += q.Late
	p.Missed += q.Missed
	p.Abandoned += q.Abandoned
	return p
}

// Rated lists the finishes that change ratings. There are none unless at least two opponents are rated.
func (r Result) Rated() []Finish {
	rated := slices.DeleteFunc(slices.Clone(r.Finishes), func(f Finish) bool { return !f.Rated })
	if len(rated) < 2 || !slices.ContainsFunc(rated, rated[0].Opposes) {
		return nil
	}
	return rated
}

// Counts says whether a rated finish counts as Won, Drew or Lost. That must agree with the rating, which
// compares it only with the other rated finishes: a substitute is not rated, and whoever left loses to all who stayed.
func (r Result) Counts(own Finish) Fate {
	var others []Fate
	for _, other := range r.Finishes {
		if other.Rated && own.Opposes(other) {
			others = append(others, other.Fate)
		}
	}
	switch {
	case len(others) > 0 && own.Fate > slices.Max(others):
		return Won
	case len(others) == 1 && own.Fate == others[0]:
		return Drew
	}
	return max(own.Fate, Lost)
}

// Results stores the results, in the order in which they came.
type Results struct{ tx *Tx }

// Results gives access to the results.
func (tx *Tx) Results() Results { return Results{tx} }

// Add numbers a result and keeps it.
func (rs Results) Add(r Result) (err error) {
	r.Number, err = rs.tx.nextNumber("results")
	if err != nil {
		return err
	}
	return putRow(rs.tx, resultsBucket, numbered(nil, uint64(r.Number)), r)
}

// Replace puts a corrected result in place of the one with its number.
func (rs Results) Replace(r Result) error {
	return putRow(rs.tx, resultsBucket, numbered(nil, uint64(r.Number)), r)
}

// After lists, in order, the results after a number.
func (rs Results) After(after int) ([]Result, error) {
	return scanFrom[Result](rs.tx, resultsBucket, numbered(nil, uint64(after+1)))
}

// LastNumber returns the number of the newest result, or 0.
func (rs Results) LastNumber() int {
	k, _ := rs.tx.bucket(resultsBucket).last()
	if k == nil {
		return 0
	}
	return int(binary.BigEndian.Uint64(k))
}

// NewsletterIssue is the standings as they were last closed.
type NewsletterIssue struct {
	At time.Time `json:"at"`
	// Result is the number of the last result before it.
	Result int `json:"result"`
	// Ranks has each pool's members, best first.
	Ranks map[string][]MemberID `json:"ranks"`
}

// Newsletter stores the standings that the next newsletter is compared with.
type Newsletter struct{ tx *Tx }

// Newsletter gives access to the newsletter's last issue.
func (tx *Tx) Newsletter() Newsletter { return Newsletter{tx} }

// LastIssue returns the last issue, which is empty if there has been none.
func (n Newsletter) LastIssue() (NewsletterIssue, error) {
	return optional(get[NewsletterIssue](n.tx, clubBucket, key("edition")))
}

// PutIssue replaces the last issue.
func (n Newsletter) PutIssue(issue NewsletterIssue) error {
	return putRow(n.tx, clubBucket, key("edition"), issue)
}
