package zuluwar

import "fmt"

// answerQuestion fights wherever trial battles show a gain. It always storms the capital, whose loss ends the game.
func (b *searchBot) answerQuestion() (orders []string) {
	for _, sq := range b.Question.Squares {
		do := keyRedoubt
		switch {
		case b.Question.Kind == askProbe && b.probeProspect(sq).gain < 0:
			do = keyFight
		case b.Question.Kind == askProbe:
		case sq == b.Scenario.Capital || b.stormProspect(sq).gain > 0:
			do = keyStorm
		default:
			do = keyHold
		}
		orders = append(orders, fmt.Sprint(do, " ", sq))
	}
	return orders
}

// prospect is how a battle went over many trials under the usual standing orders.
type prospect struct {
	Matchup
	Odds
	// gain is the mean of the Zulus' victory points for losses, less those of the British.
	gain float64
}

// prospectOf tries a battle in a square, where the British are surprised so many times in six.
func (v *View) prospectOf(m Matchup, sq Square, surprises int) prospect {
	const runs, mostDice = 300, 200_000
	p := prospect{Matchup: m}
	if m.Check() != nil {
		return p
	}
	for _, surprised := range []bool{false, true} {
		weight := float64(surprises) / 6
		if !surprised {
			weight = 1 - weight
		}
		if weight == 0 {
			continue
		}
		m.Surprise = surprised
		odds := v.Scenario.forecast(m, runs, mostDice)
		p.BritishDestroyed += weight * odds.BritishDestroyed
		p.BritishLosses += weight * odds.BritishLosses
		p.ZuluLosses += weight * odds.ZuluLosses
		p.Runs += odds.Runs
	}
	prize := float64(2*m.Rifles + 4*(m.Artillery+m.Gatlings))
	p.gain = 2*p.BritishLosses + prize*p.BritishDestroyed - v.Scenario.killWorth(sq)*p.ZuluLosses
	return p
}

// killWorth is the victory points for each point of Zulu strength lost in a square. Rule 9.
func (sc *Scenario) killWorth(sq Square) float64 {
	if sc.Board.At(sq).Natal {
		return 1
	}
	return 0.5
}

// surprisesAt is how many faces of the die surprise the British in a square, in a Zulu turn. Rule 8.6.
func (sc *Scenario) surprisesAt(sq Square, turn int) int {
	if sc.Board.At(sq).Natal || turn > sc.Turns {
		return 0
	}
	return min(sc.Surprise[turn-1], 6)
}

// against is the British in a square, facing some ibuthos.
func (a britishArmy) against(sq Square, zulus []int) Matchup {
	return Matchup{Weapons: weaponsOf(a, func(i int) bool { return a[i].Square == sq }), Zulu: zulus, Redoubt: !a.inOpenAt(sq)}
}

// strengthsAt lists those of the living ibuthos in a square.
func (h zuluArmy) strengthsAt(sq Square) (strengths []int) {
	for i, r := range h.Ibuthos {
		if h.squareOf(i) == sq {
			strengths = append(strengths, r.Strength)
		}
	}
	return strengths
}

// stormProspect is for the attack that the Zulus have been asked about, whose surprise has been rolled already.
func (b *searchBot) stormProspect(sq Square) prospect {
	surprises := 0
	if battles := b.Last.Battles; battles[len(battles)-1].Surprised {
		surprises = 6
	}
	return b.prospectOf(britishArmy(b.Columns).against(sq, b.zulus.strengthsAt(sq)), sq, surprises)
}

// probeProspect is for a fight now with what a probed square is feared to hold.
func (b *searchBot) probeProspect(sq Square) prospect {
	return b.prospectOf(britishArmy(b.Columns).against(sq, b.assumedStrengths(sq)), sq, 0)
}
