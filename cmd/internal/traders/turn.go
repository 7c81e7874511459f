package traders

import (
	"math/rand/v2"
	"slices"
)

// task is an order for a ship that is in port.
type task struct {
	order
	house *house
	by    *ship
}

// play works out a turn from each seat's orders. All sell, then all buy, then all build, and then all fly.
func (w *world) play(texts map[string]string, chance *rand.Rand) {
	tasks := map[verb][]task{}
	for _, h := range w.Houses {
		orders, mistakes := readOrders(texts[h.Seat])
		h.events = mistakes
		for _, o := range orders {
			if t, possible := h.assign(o); possible {
				tasks[o.verb] = append(tasks[o.verb], t)
			}
		}
	}
	for i := range w.Stars {
		for g := range w.Stars[i].Glut {
			w.Stars[i].Glut[g] /= 2
		}
	}
	w.sell(tasks[sell])
	w.buy(tasks[buy])
	for _, t := range tasks[build] {
		if t.house.Credits < shipPrice {
			t.house.tell("A ship costs %d credits, which you do not have.", shipPrice)
			continue
		}
		t.house.Credits -= shipPrice
		w.launch(t.house, t.by.Star)
	}
	for _, t := range tasks[goTo] {
		if t.by.Flying == 0 && t.star != t.by.Star {
			t.by.Flying = turnsBetween(w.Stars[t.by.Star], w.Stars[t.star])
			t.by.Star = t.star
		}
	}
	for _, h := range w.Houses {
		w.fly(h, chance)
		h.Credits -= upkeep * len(h.Ships)
		if h.isBankrupt() {
			w.news = append(w.news, h.Name+" cannot pay its crews, and is wound up.")
		}
	}
}

// assign finds the ship that an order is for. An order that needs none is done at once.
func (h *house) assign(o order) (task, bool) {
	if o.verb == name {
		h.Name = o.name
		return task{}, false
	}
	i := slices.IndexFunc(h.Ships, func(s *ship) bool { return s.Number == o.ship })
	switch {
	case i < 0:
		h.tell("%s: you have no ship %d.", o.verb, o.ship)
	case h.Ships[i].Flying > 0:
		h.tell("%s: ship %d is in flight.", o.verb, o.ship)
	default:
		return task{order: o, house: h, by: h.Ships[i]}, true
	}
	return task{}, false
}

// market is one good at one star. Everyone who deals there in a turn has the same price, which their dealing has moved.
type market struct {
	star int
	good good
}

func (t task) market() market { return market{star: t.by.Star, good: t.good} }

func (w *world) sell(tasks []task) {
	sold := map[market]int{}
	for i, t := range tasks {
		tasks[i].tons = min(t.tons, t.by.Cargo[t.good])
		t.by.Cargo[t.good] -= tasks[i].tons
		sold[t.market()] += tasks[i].tons
	}
	for _, t := range tasks {
		price := w.Stars[t.by.Star].price(t.good, sold[t.market()])
		t.house.Credits += t.tons * price
		t.house.tell("Ship %d sells %d %s at %s, for %d a ton.", t.ship, t.tons, t.good, w.Stars[t.by.Star].Name, price)
	}
	for m, tons := range sold {
		w.Stars[m.star].Glut[m.good] += tons
	}
}

func (w *world) buy(tasks []task) {
	wanted := map[market]int{}
	// What a ship asks for counts only as far as its hold, so that idle orders cannot drive up a price.
	asked := map[*ship]int{}
	for _, t := range tasks {
		tons := min(t.tons, t.by.room()-asked[t.by])
		asked[t.by] += tons
		wanted[t.market()] += tons
	}
	bought := map[market]int{}
	for _, t := range tasks {
		price := w.Stars[t.by.Star].price(t.good, -wanted[t.market()])
		tons := min(t.tons, t.by.room(), max(0, t.house.Credits)/price)
		t.by.Cargo[t.good] += tons
		t.house.Credits -= tons * price
		bought[t.market()] += tons
		t.house.tell("Ship %d buys %d %s at %s, for %d a ton.", t.ship, tons, t.good, w.Stars[t.by.Star].Name, price)
	}
	for m, tons := range bought {
		w.Stars[m.star].Glut[m.good] -= tons
	}
}

func (w *world) fly(h *house, chance *rand.Rand) {
	for _, s := range h.Ships {
		if s.Flying == 0 {
			continue
		}
		s.Flying--
		to := w.Stars[s.Star].Name
		if s.room() < holdSize && chance.IntN(piracy) == 0 {
			for g := range s.Cargo {
				s.Cargo[g] /= 2
			}
			h.tell("Pirates take half the cargo of ship %d.", s.Number)
			w.news = append(w.news, "Pirates have struck on the way to "+to+".")
		}
		if s.Flying == 0 {
			h.tell("Ship %d arrives at %s.", s.Number, to)
		}
	}
}
