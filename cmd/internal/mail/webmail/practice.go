package webmail

import (
	"fmt"
	"net/http"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/induna/induna/engine"
)

// game is one that can be played against the bot.
type game struct {
	Name, Title string
	Sides       []side
}

type side struct {
	Role  engine.Role
	Title string
}

func capital(word string) string {
	first, n := utf8.DecodeRuneInString(word)
	return string(unicode.ToTitle(first)) + word[n:]
}

// games leaves out those whose players name their own roles, which have no seat for a bot.
func (s *Server) games() (games []game) {
	for _, rules := range s.options.Games {
		about := rules.About()
		g := game{Name: about.Name, Title: about.Title}
		for _, role := range about.Roles {
			g.Sides = append(g.Sides, side{role, capital(string(role))})
		}
		if len(g.Sides) > 0 {
			games = append(games, g)
		}
	}
	return games
}

func (v *visit) showGames() error { return v.show("start", page{Title: "New game", Games: v.games()}) }

// startGame only asks the moderator, by the letter that a player could have typed.
func (v *visit) startGame() error {
	rules, err := v.options.Games.Find(v.r.PostForm.Get("rules"))
	if err != nil {
		return problem{http.StatusBadRequest, capital(err.Error()) + "."}
	}
	about := rules.About()
	role := engine.Role(v.r.PostForm.Get("role"))
	if !slices.Contains(about.Roles, role) {
		return problem{http.StatusBadRequest, fmt.Sprintf("%s has no role %q.", about.Title, role)}
	}
	command := fmt.Sprintf("PRACTICE %s %s", about.Name, role)
	return v.postFresh(v.options.Moderator, command, command)
}
