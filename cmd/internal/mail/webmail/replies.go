package webmail

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// This file works out what sort of reply a letter expects, from headers alone.

// shortReply is a word that a button sends.
type shortReply struct{ Label, Word string }

var (
	lessonTag        = regexp.MustCompile(` lesson \d+$`)
	challengeSubject = regexp.MustCompile(`^Offer \d+: a challenge`)
)

// gameOver starts the subject of a game's last report.
const gameOver = "Game over"

func (req *request) isLesson(r row) bool {
	return req.fromModerator(r) && lessonTag.MatchString(r.Game)
}

func (req *request) shortReplies(r row) []shortReply {
	switch {
	case req.isLesson(r):
		return []shortReply{{"Hint", "HINT"}, {"Repeat", "REPEAT"}, {"Back", "BACK"}, {"Skip", "SKIP"}}
	case !req.fromModerator(r):
		return nil
	case strings.HasSuffix(r.Game, " tutorial"):
		return []shortReply{{"Play the bot", "yes"}}
	case challengeSubject.MatchString(r.Topic):
		return []shortReply{{"Accept", "ACCEPT"}, {"Decline", "DECLINE"}}
	}
	return nil
}

func (req *request) fromModerator(r row) bool {
	return strings.EqualFold(r.From, req.options.Moderator)
}

// isToSeat reports whether a letter is the moderator's to a seat. The subject cannot show that, since
// letters about the club have its name where a game's would be. Only a seat's have a tag in their Message-ID.
func (req *request) isToSeat(r row, arrival message.Arrival) bool {
	return req.folder == inbox && r.Game != "" && req.fromModerator(r) && read(arrival).Tagged()
}

// newer returns the letter that brought the seat's present key, or nil if r has that key too.
// Help and press leave the key as it was, so orders may answer the report before them.
func (req *request) newer(r row) (*row, error) {
	ids, err := req.mail.Search(mailbox.Incoming, mailer.Filter{After: r.ID, From: r.From, Subject: "[" + r.Game + "]"})
	if err != nil {
		return nil, err
	}
	var found *row
	for some := range slices.Chunk(ids, pageLength) {
		rows, err := req.rowsOfGame(r.Game, some)
		if err != nil {
			return nil, err
		}
		for _, later := range rows {
			arrival, err := req.mail.Fetch(mailbox.Incoming, later.ID)
			if err != nil {
				return nil, err
			}
			switch {
			case !req.isToSeat(later, arrival):
			case later.Key == r.Key, found != nil && later.Key != found.Key:
				return found, nil
			default:
				found = &later
			}
		}
	}
	return found, nil
}

// hasEnded reports whether the moderator has sent the last report of a letter's game.
func (req *request) hasEnded(r row) (bool, error) {
	ids, err := req.mail.Search(mailbox.Incoming, mailer.Filter{From: r.From, Subject: "[" + r.Game + "] " + gameOver})
	if err != nil || len(ids) == 0 {
		return false, err
	}
	rows, err := req.rowsOfGame(r.Game, ids[:min(len(ids), pageLength)])
	return slices.ContainsFunc(rows, func(last row) bool { return strings.HasPrefix(last.Topic, gameOver) }), err
}

// rowsOfGame leaves out what a search has found only in the middle of a sender's name or a subject.
func (req *request) rowsOfGame(game string, ids []uint32) ([]row, error) {
	rows, err := req.rows(inbox, ids...)
	return slices.DeleteFunc(rows, func(r row) bool { return !strings.EqualFold(r.Game, game) || !req.fromModerator(r) }), err
}
