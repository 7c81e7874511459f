package history

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
)

// gameStatus is as much as is read of the answer of webDiplomacy's API. Its owners of centres are unreliable, and its press is private.
type gameStatus struct {
	GameID      loose `json:"gameID"`
	VariantID   loose `json:"variantID"`
	GameOver    string
	ProcessTime loose
	Phases      []statusPhase
}

type statusPhase struct {
	Turn  loose
	Phase string
	Units []struct {
		UnitType          string
		CountryID, TerrID loose
	}
	Orders   []statusOrder
	Messages []struct{ TimeSent loose }
}

type statusOrder struct {
	CountryID, TerrID, ToTerrID, FromTerrID loose
	Type, UnitType                          string
	ViaConvoy, Success, Dislodged           string
}

// webDiplomacy numbers the countries and the places of its classic board from 1, in these orders.
var (
	classicCountries = []engine.Role{"england", "france", "italy", "germany", "austria", "turkey", "russia"}
	classicPlaces    = strings.Fields(`cly edi lvp yor wal lon por spa naf tun nap rom tus pie ven apu gre alb ser bul rum con smy ank arm syr sev
		ukr war lvn mos stp fin swe nwy den kie ber pru sil mun ruh hol bel pic bre par bur mar gas bar nwg nth ska hel bal bot nao iri eng mao wes
		lyo tys ion adr aeg eas bla tyr boh vie tri bud gal spa/nc spa/sc stp/nc stp/sc bul/ec bul/sc`)
)

func numbered[T any](all []T, number loose, what string) (thing T, err error) {
	i, err := strconv.Atoi(string(number))
	if err != nil || i < 1 || i > len(all) {
		return thing, fmt.Errorf("the classic board has no %s %.20q", what, number)
	}
	return all[i-1], nil
}

func unixTime(seconds loose) (at time.Time) {
	if n, err := strconv.ParseInt(string(seconds), 10, 36); err == nil && n > 0 {
		at = time.Unix(n, 0).UTC()
	}
	return at
}

func readGameStatus(raw []byte, given *board.Board) (Text, error) {
	var status gameStatus
	if err := json.Unmarshal(raw, &status); err != nil {
		return Text{}, err
	}
	if status.VariantID != "1" && status.VariantID != "" {
		return Text{}, valueError{"variantID", errors.New("only the classic board's places are known by their numbers; import the game's order history instead")}
	}
	n, err := boardFor("standard", given)
	if err != nil {
		return Text{}, err
	}
	t := Text{Game: Game{Source: WebDiplomacy, Board: n.saved}, Name: "webdip-" + string(status.GameID)}
	for _, given := range status.Phases {
		p, err := readStatusPhase(n, given)
		if err != nil {
			return Text{}, fmt.Errorf("in turn %.10s, %w", given.Turn, err)
		}
		if p.Played || p.Before != nil {
			t.Phases = append(t.Phases, p)
		}
	}
	if err := t.finishWebDiplomacy(); err != nil {
		return Text{}, err
	}
	t.At, _ = t.Dates()
	if how := map[string]How{"Won": Won, "Drawn": Drawn}[status.GameOver]; how != "" {
		t.Ending = &Ending{How: how, At: unixTime(status.ProcessTime)}
	}
	return t, nil
}

func readStatusPhase(n *names, given statusPhase) (Phase, error) {
	turn, err := strconv.ParseUint(string(given.Turn), 10, 14)
	if err != nil {
		return Phase{}, errors.New("the turn is not a number")
	}
	if given.Phase == "Finished" {
		return Phase{}, nil
	}
	p := Phase{Orders: ByPower[Order]{}, Played: len(given.Orders) > 0, Marked: true}
	p.Phase, err = webDiplomacyPhase(n.board.FirstYear()+int(turn/2), turn%2 == 1, given.Phase)
	if err != nil {
		return p, err
	}
	// The messages are the only things that have dates.
	for _, message := range given.Messages {
		p.At = earlier(p.At, unixTime(message.TimeSent))
	}
	for _, o := range given.Orders {
		if err := p.addStatusOrder(n, o); err != nil {
			return p, err
		}
	}
	if p.Phase.Stage() != board.Moves || len(given.Units) == 0 {
		return p, nil
	}
	p.Before = &Position{Units: ByPower[string]{}}
	for _, u := range given.Units {
		power, errPower := numbered(classicCountries, u.CountryID, "country")
		place, errPlace := numbered(classicPlaces, u.TerrID, "place")
		unit, errUnit := n.unit(fmt.Sprintf("%.1s", u.UnitType), place)
		if err := cmp.Or(errPower, errPlace, errUnit); err != nil {
			return p, err
		}
		p.Before.Units[power] = append(p.Before.Units[power], unit)
	}
	return p, nil
}

var statusVerbs = map[string]Verb{
	"Hold": Hold, "Move": Move, "Retreat": Move, "Support hold": Support, "Support move": Support, "Convoy": Convoy,
	"Disband": Disband, "Destroy": Disband, "Build Army": Build, "Build Fleet": Build, "Wait": Waive,
}

func (p *Phase) addStatusOrder(n *names, given statusOrder) error {
	power, err := numbered(classicCountries, given.CountryID, "country")
	if err != nil {
		return err
	}
	o := Order{Verb: statusVerbs[given.Type], Kind: fmt.Sprintf("%.1s", given.UnitType)}
	places := map[*string]loose{&o.At: given.TerrID}
	switch given.Type {
	case "Move", "Retreat":
		places[&o.To] = given.ToTerrID
		o.ByConvoy = given.ViaConvoy == "Yes"
	case "Support hold":
		places[&o.Aided] = given.ToTerrID
	case "Support move", "Convoy":
		places[&o.Aided] = given.FromTerrID
		places[&o.To] = given.ToTerrID
	case "Build Army", "Build Fleet":
		o.Kind = given.Type[len("Build "):][:1]
	case "Wait":
		o.Kind = ""
		places = nil
	case "Destroy":
		o.Kind = ""
	}
	if o.Verb == "" {
		return valueError{given.Type, fmt.Errorf("%.40q is not a kind of order", given.Type)}
	}
	for into, number := range places {
		*into, err = numbered(classicPlaces, number, "place")
		if err != nil {
			return err
		}
	}
	o.markAsWebDiplomacy(given.Success != "Yes", given.Dislodged == "Yes")
	p.Orders[power] = append(p.Orders[power], o)
	return n.settle(&p.Orders[power][len(p.Orders[power])-1])
}
