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

// games lists those that can be practised, which need a bot and roles of their own for it to play.
func (s *Server) games() []game {
	var games []game
	for _, rules := range s.options.Games {
		about := rules.About()
		if about.NoBot || about.PlayersNameRoles() {
			continue
		}
		g := game{Name: about.Name, Title: about.Title}
		for _, role := range about.Roles {
			g.Sides = append(g.Sides, side{Role: role, Title: capital(string(role))})
		}
		games = append(games, g)
	}
	return games
}

func (req *request) showGames() error {
	return req.show("start", page{Title: "New game", Games: req.games()})
}

// startGame only asks the moderator, by the letter that a player could have typed.
func (req *request) startGame() error {
	rules, err := req.options.Games.Find(req.r.PostForm.Get("rules"))
	if err != nil {
		return problem{http.StatusBadRequest, capital(err.Error()) + "."}
	}
	about := rules.About()
	role := engine.Role(req.r.PostForm.Get("role"))
	if !slices.Contains(about.Roles, role) {
		return problem{http.StatusBadRequest, fmt.Sprintf("%s has no role %q.", about.Title, role)}
	}
	command := fmt.Sprintf("PRACTICE %s %s", about.Name, role)
	return req.postFresh(req.options.Moderator, command, command)
}
