package mailloop

import (
	"fmt"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/cmd/internal/moderator/tutor"
	"github.com/induna/induna/engine"
)

// Summarise returns what a keyed letter comes to.
func Summarise(f *triage.Facts, route triage.Route) Letter {
	var l Letter
	switch {
	case f.Key.ForSeat():
		l = summariseForSeat(f.Seat, route.Action)
	case f.Key.ForCampaign():
		l = summariseForCampaign(f, route.Action)
	case f.Lesson != nil:
		l = summariseForLesson(f.Lesson)
	default:
		l = summariseForClub(f.Club.Request)
	}
	l.From = f.Letter.From
	l.Subject = f.Letter.Subject
	return l
}

func summariseForSeat(s *triage.Seat, action triage.Action) Letter {
	r := s.Request
	obeyed := action == triage.Play && !r.Trial
	l := Letter{
		Game:     s.Game.Name,
		Typed:    r.Typed,
		Terse:    len(r.Ignored) == 0,
		Mistaken: action == triage.Refuse || action == triage.AskAgain || len(r.Wrong) > 0,
		Plays:    obeyed && (r.Acts() || len(r.Files) > 0),
		Speaks:   obeyed && len(r.Press) > 0,
		Commands: len(r.Commands) > 0,
	}
	if !r.Empty() {
		l.Asks = request.Heeded(r.Typed, r.Ignored)
	}
	// The same orders are new ones in a new turn. Where acts are free, each is a turn of its own.
	if l.Plays && s.Game.Shape() != engine.FreeActs {
		l.Turn = fmt.Sprint(s.Game.Seat(s.Role).Decision)
	}
	return l
}

func summariseForCampaign(f *triage.Facts, action triage.Action) Letter {
	c := f.Campaign
	l := Letter{
		Game:     c.From.Game,
		Typed:    request.TypedLines(f.Letter.Lines),
		Terse:    len(c.Ignored) == 0,
		Mistaken: action == triage.RefuseInCampaign || c.Wrong != nil,
		Plays:    action == triage.PlayInCampaign && c.Acts() && c.Wrong == nil && c.Key >= c.Seat.TurnKey,
		Commands: len(c.Commands)+len(c.Club) > 0,
		Turn:     fmt.Sprint(c.Seat.TurnKey),
	}
	if !c.Empty() {
		l.Asks = []string{c.Request.Gist()}
	}
	return l
}

// summariseForLesson counts a try as a game's orders are counted, whether it is right or wrong.
func summariseForLesson(reply *tutor.Reply) Letter {
	r := reply.Request
	tried := reply.Letter.Lesson.Tried
	l := Letter{
		Typed: r.Typed, Asks: request.Heeded(r.Typed, r.Ignored), Turn: fmt.Sprint(reply.Next), Terse: len(r.Ignored) == 0,
		Plays: tried != nil && (tried.Right || tried.Orders != nil), Mistaken: tried != nil && tried.Why == "",
	}
	if reply.Steered {
		l.Asks = r.Typed
		l.Terse = true
		l.Commands = true
	}
	return l
}

func summariseForClub(r request.ForClub) Letter {
	understood := r.Commands != nil || r.Asks || r.Foreign != nil || r.Assent != command.Silent
	l := Letter{
		Typed:    r.Typed,
		Terse:    len(r.Ignored) == 0,
		Mistaken: r.Wrong != nil || r.Answer.Refusal != nil || !understood,
		Commands: r.Commands != nil && !r.Public(),
	}
	if understood || r.Wrong != nil {
		l.Asks = request.Heeded(r.Typed, r.Ignored)
	}
	return l
}
