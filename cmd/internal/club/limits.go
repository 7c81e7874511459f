package club

import (
	"cmp"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/tournament"
)

// limit is how many of some commands one letter may have.
// A letter's commands are done in one transaction, for which all other mail waits, and the limits keep that short.
type limit struct {
	verbs []string
	most  int
	// what names them together. If it is empty, each verb is counted by itself.
	what string
}

var limits = []limit{
	// Nobody needs many of these, and each can cost as much as a whole letter.
	{most: 10, verbs: []string{"REGISTER", "ZONE", "ADDRESS", "NEWKEYS", "STOP", "FORGETME", "PRACTICE", "WATCH", "LADDER", "ENTER", "VETO", "STANDBY", "APPEAL"}},
	{most: 1, verbs: []string{"CAMPAIGN", "TUTORIAL", "REVIEW"}},
	{most: 10, verbs: []string{"BROADCAST", "TAKEBACK", "AMEND", "EDIT", "CORRECT", "TOURNAMENT", "START", "CANCEL", "BAN", "READDRESS"}},
	{most: 10, what: "commands that erase someone", verbs: []string{"ERASE", "REJECT"}},
	{most: 100, what: "comments and statements", verbs: []string{"COMMENT", "STATEMENT"}},
	// There is room for every board of a tournament's round.
	{
		most: tournament.MostEntrants / 2, what: "commands that change or start a game",
		verbs: []string{"DEADLINE", "REPLACE", "ADJUDICATE", "END", "SUBMIT", "PAUSE", "RESUME", "EXTEND", "JOIN", "ACCEPT"},
	},
	{most: 500, what: "commands about other members", verbs: []string{"INVITE", "APPROVE", "ANSWER", "UNBAN", "APPOINT", "DISMISS"}},
}

// checkLimit counts a command, and refuses it if the letter has had its share of that kind. Questions have a limit of their own.
func checkLimit(tx *clubtx.Tx, c command.Command) error {
	i := slices.IndexFunc(limits, func(l limit) bool { return slices.Contains(l.verbs, c.Verb.Name) })
	if i < 0 || c.IsQuestion() {
		return nil
	}
	return tx.Spend(cmp.Or(limits[i].what, c.Verb.String()+" commands"), limits[i].most)
}
