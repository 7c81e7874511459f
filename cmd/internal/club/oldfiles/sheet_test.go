package oldfiles

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/engine"
)

var now = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)

type withRoles struct{ engine.Rules }

func (withRoles) About() engine.About {
	return engine.About{Name: "powers", Roles: []engine.Role{"austria", "france", "italy"}}
}

func newTestReader(order DateOrder) *Reader {
	return NewReader(Options{Rules: engine.Library{withRoles{}}, Zone: time.UTC, Now: now, Dates: order})
}

// told is each game of a sheet on a line, and then each fault.
func told(text string) string {
	r := newTestReader("")
	if err := r.Add(Source{Path: "r.csv"}, strings.NewReader(text)); err != nil {
		return err.Error()
	}
	var lines []string
	for a := range r.Arrivals() {
		line := a.Name
		for _, side := range a.Sides {
			var who engine.OldPlayer
			if side.Players != nil {
				who = side.Players[0]
			}
			line += fmt.Sprintf(" [%s%s|%s|%s]", who.Name, who.Address, side.Role, []string{"", "L", "D", "W"}[side.Fate])
		}
		if a.Status.Result.Void {
			line += " void"
		}
		lines = append(lines, line)
	}
	for _, fault := range r.Faults {
		lines = append(lines, fault.Error())
	}
	return strings.Join(lines, "\n")
}

func TestEveryLayoutOfASheetTellsTheSameGame(t *testing.T) {
	const want = "afrika-korps-1998-03-21 [Zoë Müller|german|W] [Bob Ray|british|L]"
	for _, text := range []string{
		"date,game,players,sides,outcome\n1998-03-21,Afrika Korps,Zoë Müller; Bob Ray,German; British,Zoë Müller\n",
		"\ufeffsep=;\r\nOur results\r\n\r\nDate;Title;Players;Result\r\n21.03.1998;Afrika Korps;Zoë Müller (German) v Bob Ray (British);German victory\r\n;;;\r\n",
		"Date\tGame\tPlayer 1\tSide 1\tPlayer 2\tSide 2\tResult\n3/21/98 0:00\tAfrika Korps\tZoë Müller\tGerman\tBob Ray\tBritish\t1-0\n",
		"date,game,winner,winning side,loser,losing side\n21st March 1998,Afrika Korps,Zoë Müller,German,Bob Ray,British\n",
		"date,game,player,side,outcome\n\"Sat, Mar 21, 1998\",Afrika Korps,Zoë Müller,German,W\n\"Sat, Mar 21, 1998\",Afrika Korps,Bob Ray,British,lost\n",
		"date,game,player,opponent,sides,result\n21-Mar-98,Afrika Korps,Zoë Müller,Bob Ray,German/British,won\n",
	} {
		if got := told(text); got != want {
			t.Errorf("%q\ngives %s", text, got)
		}
	}
}

func TestOutcomes(t *testing.T) {
	for outcome, want := range map[string]string{
		"Anne": "WL", "zulus win": "WL", "won by Bob Ray": "LW", "Ray": "LW", "Anne beat Bob": "WL", "Anne lost to Bob": "LW", "Bob resigned": "WL",
		"British decisive victory (turn 9)": "LW", "0-1": "LW", "½-½": "DD", "Draw": "DD", "loss": "LW", "no result": "LL void",
		"Carol": "none of the game's players", "": "has no outcome", "Jan-00": "none of the game's players", "beat Bob": "does not say who won",
	} {
		got := told("game,players,sides,outcome\nZulu War,Anne Smith; Bob Ray,Zulu; British," + outcome + "\n")
		fates := regexp.MustCompile(`^\S+|\[[^]]*\||] ?`).ReplaceAllString(strings.Replace(got, "] void", "]_void", 1), "")
		if strings.ReplaceAll(strings.TrimSpace(fates), "_", " ") != want && (len(want) < 10 || !strings.Contains(got, want)) {
			t.Errorf("%q gives %s", outcome, got)
		}
	}
}

func TestSheetsOfManyPlayersAndTheirMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"name,game,Austria,France,Italy,result\nOne,Powers,Al,Bo,,Austria solo\n":                    "one [Al|austria|W] [Bo|france|L]",
		"game,Austria,France,Italy,result\nPowers,Al,Bo,Cy,\"2-way draw: France, Cy\"\n":             "[Al|austria|L] [Bo|france|D] [Cy|italy|D]",
		"game,players,outcome\nGo,\"Ray, Bob <bob@example.org>; the bot\",Bob\n":                     "[Ray, Bobbob@example.org||W] [||L]",
		"game,players,outcome\nGo,Al Ray; Bo Ray,Ray\nGo,Al; Bo,Al\n":                                "[Al||W] [Bo||L]\nr.csv: line 2: the outcome \"Ray\" could mean more than one",
		"game,players,outcome\nGo,Al; Bo; Cy,win\n":                                                  "does not say who won",
		"game,players,sides,outcome\nGo,Al; Bo,Black,Al\n":                                           "line 2: it has 2 players and 1 side",
		"game,players,outcome\nGo,Al,Al\n":                                                           "at least two players",
		"date,players,outcome\n1999,Al; Bo,Al\n":                                                     `no column is headed "game"`,
		"date,game,player,outcome\n1999,Go,Al,won\n1999,Go,Bo,lost\n1999,Go,Al,won\n1999,Go,Cy,lost": `tell them apart in a column headed "name"`,
		"date,game,players,outcome\n03/04/1998,Go,Al; Bo,Al\n":                                       "give --dates dmy or --dates mdy",
		"date,game,players,outcome\n03/04/1998,Go,Al; Bo,Al\n13/04/1998,Go,Al; Bo,Al\n":              "go-1998-04-03",
		"date,game,players,outcome\n35875,Go,Al; Bo,Al\n":                                            "count of days",
		"date,game,players,outcome\n2031,Go,Al; Bo,Al\n":                                             "has yet to come",
		"date,game,players,outcome\n31/02/1998,Go,Al; Bo,Al\n":                                       "is not a date",
		"date,game,players,outcome\n1/1/68,Go,Al; Bo,Al\n":                                           "go-1968-01-01",
		"date,game,players,outcome\n1998,Go,Zo\xeb; Bo,Bo\n":                                         "line 2: it is not UTF-8",
		"Dear all,\n\nNo results this month.\n":                                                      ErrUnknown.Error(),
	} {
		if got := told(text); !strings.Contains(got, want) {
			t.Errorf("%q\ngives %s", text, got)
		}
	}
}

func TestTwoLikeGamesOnOneDayAreTwo(t *testing.T) {
	r := newTestReader("")
	if err := r.Add(Source{}, strings.NewReader("date,game,players,outcome\n1999,Go,Al; Bo,Al\n1999,Go,Al; Bo,Al\n")); err != nil {
		t.Fatal(err)
	}
	if games := slices.Collect(r.Arrivals()); len(games) != 2 || games[0].Key == games[1].Key {
		t.Errorf("%+v", games)
	}
}
