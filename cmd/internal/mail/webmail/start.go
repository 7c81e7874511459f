package webmail

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/induna/induna/engine"
)

// startMenu is the three ways to begin. Each button only mails the moderator a line that a player could have typed.
type startMenu struct {
	Courses, Practice []game
	// Duels are the games that two friends can play with nobody else.
	Duels []duel
}

type game struct {
	Name, Title string
	// Sides is empty if the players name their own.
	Sides []side
}

type side struct {
	Role  engine.Role
	Title string
}

// duel is a game for two. Its Terms follow the friend's address in a challenge.
type duel struct{ Terms, Title string }

func capital(word string) string {
	first, n := utf8.DecodeRuneInString(word)
	return string(unicode.ToTitle(first)) + word[n:]
}

func newStartMenu(options Options) startMenu {
	var menu startMenu
	for _, rules := range options.Games {
		about := rules.About()
		g := game{Name: about.Name, Title: about.Title}
		for _, role := range about.Roles {
			g.Sides = append(g.Sides, side{Role: role, Title: capital(string(role))})
		}
		if slices.Contains(options.Courses, about.Name) {
			menu.Courses = append(menu.Courses, g)
		}
		if about.TakesBoxes() || !about.NoBot && !about.PlayersNameRoles() {
			menu.Practice = append(menu.Practice, g)
		}
		menu.Duels = append(menu.Duels, duelsOf(about)...)
	}
	return menu
}

func duelsOf(about engine.About) []duel {
	var duels []duel
	if about.CanSeat(2) {
		duels = append(duels, duel{Terms: about.Name, Title: about.Title})
	}
	if about.Boards == nil {
		return duels
	}
	for _, board := range about.Boards.BuiltIn() {
		opened, err := about.Boards.Open([]byte(board.Name), nil)
		if err == nil && len(opened.Roles) == 2 {
			duels = append(duels, duel{Terms: about.Name + " BOARD " + board.Name, Title: about.Title + ": " + board.Title})
		}
	}
	return duels
}

func (req *request) showStart() error {
	return req.show("start", page{Title: "New game", Start: req.startMenu()})
}

func (req *request) askModerator(command string) error {
	return req.postFresh(req.options.Moderator, command, command)
}

func (req *request) chosenGame(among []game) (game, error) {
	rules, err := req.options.Games.Find(req.r.PostForm.Get("rules"))
	if err != nil {
		return game{}, problem{http.StatusBadRequest, capital(err.Error()) + "."}
	}
	i := slices.IndexFunc(among, func(g game) bool { return g.Name == rules.About().Name })
	if i < 0 {
		return game{}, problem{http.StatusBadRequest, rules.About().Title + " cannot be started in that way."}
	}
	return among[i], nil
}

func (req *request) startCourse() error {
	g, err := req.chosenGame(req.startMenu().Courses)
	if err != nil {
		return err
	}
	return req.askModerator("TUTORIAL " + g.Name)
}

func (req *request) startPractice() error {
	g, err := req.chosenGame(req.startMenu().Practice)
	if err != nil {
		return err
	}
	role := engine.Role(req.r.PostForm.Get("role"))
	if role == "" && g.Sides == nil {
		return req.askModerator("PRACTICE " + g.Name)
	}
	if !slices.ContainsFunc(g.Sides, func(s side) bool { return s.Role == role }) {
		return problem{http.StatusBadRequest, fmt.Sprintf("%s has no role %q.", g.Title, role)}
	}
	return req.askModerator(fmt.Sprintf("PRACTICE %s %s", g.Name, role))
}

func (req *request) challengeFriend() error {
	friend, err := clubAddress(req.r.PostForm.Get("friend"))
	if err != nil {
		return err
	}
	if friend == req.account.Address || strings.EqualFold(friend, req.options.Moderator) {
		return problem{http.StatusBadRequest, "Your friend needs a mailbox of their own. Give them another name."}
	}
	terms := req.r.PostForm.Get("terms")
	if !slices.ContainsFunc(req.startMenu().Duels, func(d duel) bool { return d.Terms == terms }) {
		return problem{http.StatusBadRequest, fmt.Sprintf("%q is not among the games for two.", terms)}
	}
	req.friend = friend
	return req.askModerator("CHALLENGE " + friend + " " + terms)
}

// friendsInbox tells someone who has just sent a challenge where it will be read.
type friendsInbox struct{ Address, URL string }

// challenged returns nil unless the URL names a friend.
func (req *request) challenged() *friendsInbox {
	address, err := clubAddress(req.r.Form.Get("friend"))
	if err != nil {
		return nil
	}
	return &friendsInbox{Address: address, URL: "http://" + req.r.Host + homeOf(address) + "/inbox"}
}
