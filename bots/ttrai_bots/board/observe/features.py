"""The network's inputs, by name. None names a city, a route or a colour, so they suit any map.

Values are in the game's own units. The trainer scales them, and folds that into the first layers.
Weights are matched to inputs by name, so a feature whose meaning changes needs a new one.
"""

import numpy as np

from ttrai.board.map import MAX_PLAYERS
from ttrai_bots.board.observe.cache import Prospects, Room
from ttrai_bots.board.observe.distances import MEASURES
from ttrai_bots.compiled.struct import Array, Struct, array, scalar


class Features(Struct):
    """A record of float32 inputs. A name that is annotated and given no value is one input."""

    def __init_subclass__(cls) -> None:
        for name in cls.__annotations__:
            if name not in vars(cls):
                setattr(cls, name, scalar(np.float32))
        super().__init_subclass__()


class TableFeatures(Features):
    extra_players: float
    doubles_open: float
    free_locomotives: float
    longest_path_bonus: float
    globetrotter_bonus: float
    stations_left: float
    endless_deck: float
    colors_only_share: float
    """Of the map's spaces, those that a locomotive may not pay for."""
    stand_in_share: float
    """And those for which a few cards of any colours may."""
    pool_size: float
    pool_nearly_empty: float
    second_card: float
    opening: float
    seat: float
    final_round: float
    choosing_tickets: float
    row_locomotives: float
    unseen_locomotive_share: float
    longest_open: float
    longest_routes_open: float
    longest_gray_open: float
    next_longest_open: float


class Spree(Features):
    """What some cards would buy, longest routes first, with no more drawing."""

    first_points: float
    two_points: float
    three_points: float
    points: float
    trains: float
    claims: float


class PlayerFeatures(Features):
    trains: float
    trains_under_16: float
    trains_under_8: float
    hand_size: float
    cards_beyond_trains: float
    locomotives: float
    largest_set: float
    second_set: float
    third_set: float
    long_route_cards: float
    """Cards that fit towards the longest open routes of their own colours."""
    known_cards: float
    tickets: float
    done_tickets: float
    done_points: float
    open_tickets: float
    open_points: float
    longest: float
    planned_longest: float
    best_trail_gain: float
    networks: float
    worst_detour: float
    most_points_at_risk: float
    exposed_routes: float
    can_end_now: float
    can_end_without_drawing: float
    turns_to_end: float
    whole_hand: Spree = scalar(Spree)


class PlanFeatures(Features):
    routes: float
    trains: float
    route_points: float
    given_up_points: float
    spare_trains: float
    few_spare_trains: float
    shortfall: float
    colors_only_missing: float
    """The part of the shortfall that locomotives cannot make up."""
    most_missing_of_a_color: float
    colors_missing: float
    ready_routes: float
    turns: float
    turns_in_hand: float
    """How many turns before a rival could end the game it would be finished."""
    helpful_in_row: float
    helpful_unseen_share: float


class RivalFeatures(Features):
    """The main rival, and then the most dangerous of all rivals in each respect."""

    trains: float
    hand_size: float
    cards_beyond_trains: float
    known_cards: float
    known_locomotives: float
    largest_known_set: float
    tickets: float
    routes: float
    networks: float
    longest: float
    best_trail_gain: float
    likely_done_points: float
    likely_open_points: float
    likely_open_trains: float
    fewest_trains_under_16: float
    fewest_trains_under_8: float
    turns_to_end: float
    turns_to_end_under_5: float
    could_end_next_turn: float
    mean_trains: float


class RaceFeatures(Features):
    route_points_lead: float
    lead_if_ended_now: float
    lead_as_planned: float
    lead_over_mean: float
    longest_lead: float
    holds_longest: float
    planned_longest_lead: float
    turns_lead: float
    tickets_lead: float


class ExtensionFeatures(Features):
    """Of the longest path, as `extension.py` plans it. All are zero where it plans none."""

    racing: float
    gain: float
    paid_gain: float
    routes: float
    points: float
    shortfall: float
    trains_left: float
    lead: float
    """Over the longest that a rival has now."""
    lead_over_likely: float
    """And over that with half of the main rival's trains added."""
    lead_over_most: float
    """And with all of them."""


class StateFeatures(Features):
    table: TableFeatures = scalar(TableFeatures)
    player: PlayerFeatures = scalar(PlayerFeatures)
    plans: Array = array(PlanFeatures, MEASURES)
    spare_cards: Spree = scalar(Spree)
    prospects: Prospects = scalar(Prospects)
    rival: RivalFeatures = scalar(RivalFeatures)
    race: RaceFeatures = scalar(RaceFeatures)
    extension: ExtensionFeatures = scalar(ExtensionFeatures)
    room: Room = scalar(Room)
    rival_room: Room = scalar(Room)


class ExposureFeatures(Features):
    """The most that a player would lose to one claim that a rival can pay for now."""

    routes: float
    detour: float
    second_detour: float
    unpaid_detour: float
    """Among the routes that the player cannot pay for yet."""
    gap_detour: float
    """And among those that would join two of their cities, which anyone can see."""
    points_at_risk: float
    trail_gain: float
    paid_detour: float
    paid_trail_gain: float
    """These two are the most that the player could make safe now."""


class ChaserFeatures(Features):
    """A rival who is behind the leading one, in brief. All are zero for an empty chair."""

    present: float
    turn_order: float
    true_lead_if_ended_now: float
    true_lead_as_planned: float
    promise_behind_leader: float
    trains: float
    hand_size: float
    locomotives: float
    turns_to_end: float
    open_points: float
    plan_routes: float
    plan_trains: float
    shortfall: float
    longest: float
    planned_longest: float
    easy_ticket_points: float
    contested_trains: float


class CriticFeatures(Features):
    """A position with every hand and ticket shown: for training and sampled worlds only."""

    seat: StateFeatures = scalar(StateFeatures)
    rival: StateFeatures = scalar(StateFeatures)
    """The one who is truly ahead."""
    true_lead_if_ended_now: float
    true_lead_as_planned: float
    planned_longest_lead: float
    turns_lead: float
    extended_lead: float
    narrow_extended_lead: float
    """The same, of which only a few trains either way count."""
    paid_extended_lead: float
    contested_routes: float
    contested_trains: float
    turn_order: float
    """How many players come between the seat and that rival."""
    exposure: ExposureFeatures = scalar(ExposureFeatures)
    rival_exposure: ExposureFeatures = scalar(ExposureFeatures)
    chasers: Array = array(ChaserFeatures, MAX_PLAYERS - 2)
    """The other rivals, best first."""


class DrawFeatures(Features):
    """Taking a card, or drawing tickets."""

    blind: float
    tickets: float
    locomotive: float
    held: float
    first_of_color: float
    joins_largest_set: float
    others_in_row: float
    unseen_share: float
    rivals_known: float
    rival_wants: float
    missing: Array = array(np.float32, MEASURES)
    needed: Array = array(np.float32, MEASURES)
    completes_route: Array = array(np.float32, MEASURES)
    gray_missing: float
    spare: float
    longest_routes_open: float
    next_longest_open: float
    third_longest_open: float
    surplus: float
    """Cards beyond what the long routes of this colour could use."""
    points_gain: float
    spare_points_gain: float
    spare_short_of_longest: float
    progress_unlocked: float
    progress_nearly_unlocked: float
    progress_further_off: float
    trail_unlocked: float
    trail_nearly_unlocked: float
    trail_further_off: float
    block_unlocked: float
    urgency: float
    """The longest detour among the planned routes that this card would bring within a card or two."""
    spree_points_gain: float
    spree_trains_gain: float
    extension_missing: float
    extension_spare: float


class JunctionFeatures(Features):
    """Where a route meets a player's network. All are zero if it does not."""

    at_the_end: float
    """From 1 at an end of the longest path, down to nothing well short of it."""
    other_exits: float
    other_gain: float
    """What two routes would add to the longest path by the best of those other exits."""
    onward_exits: float
    onward_gain: float
    safe_onward_gain: float
    """By the best exit of the route's far end, and by the next best."""


class ClaimFeatures(Features):
    """Claiming a route, or paying for or declining a tunnel."""

    length: float
    points: float
    is_longest_open: float
    gray: float
    twin_open: float
    tunnel: float
    tunnel_reserve: float
    tunnel_extra: float
    decline: float
    locomotives: float
    """Beyond a ferry's own. Each group of cards that stands in for one counts as another."""
    extra_cards: float
    """How many more cards are paid than the route has spaces."""
    locomotives_left: float
    color_left: float
    same_color_long_routes: float
    others_as_long: float
    planned: Array = array(np.float32, MEASURES)
    slack: Array = array(np.float32, MEASURES)
    progress: Array = array(np.float32, MEASURES)
    needed_cards_spent: Array = array(np.float32, MEASURES)
    overruns_plan: Array = array(np.float32, MEASURES)
    points_completed: float
    detour: float
    points_at_risk: float
    trail_gain: float
    planned_trail_gain: float
    takes_longest: float
    own_ends: float
    closes_loop: float
    gap_to_plan: float
    rival_ends: float
    threat: float
    rival_detour: float
    rival_trail_gain: float
    rival_known_share: float
    starts_final_round: float
    leaves_one_claim_to_end: float
    next_claim_points: float
    next_claim_ends: float
    onward_length: float
    """The longest route that would lead on from it."""
    saves_a_claim: float
    """Whether it leaves one long claim fewer to end the game."""
    trains_left_over: float
    """After filling up with long routes."""
    spree_points_change: float
    spree_claims_change: float
    ends_without_drawing: float
    ticket_points_left_open: float
    lead_after: float
    extends: float
    """Whether it is part of the planned extension of the longest path."""
    extends_first: float
    extension_cards_spent: float
    extension_trains_spent: float
    """These two are what any other claim takes from that."""
    trail_gain_at_stake: float
    """By how much it lengthens the path more than the next best route does."""
    rival_trail_gain_at_stake: float
    rival_onward_gain: float
    """What it and one more route would add to the main rival's longest path."""
    second_route_gain: float
    rival_second_route_gain: float
    junction: JunctionFeatures = scalar(JunctionFeatures)
    rival_junction: JunctionFeatures = scalar(JunctionFeatures)


class Stakes(Features):
    """What a claim would really take from the rivals. The policy learns to guess them."""

    planned: float
    detour: float
    points_at_risk: float
    extends: float
    paid: float


class CommitFeatures(Features):
    """Keeping tickets or building a station: both are judged by how they change the plans."""

    station: float
    cards_paid: float
    locomotives_paid: float
    needed_cards_spent: float
    tickets_kept: float
    points_kept: float
    done_points_gained: float
    open_points_gained: float
    given_up_points_added: float
    trains_added: Array = array(np.float32, MEASURES)
    routes_added: Array = array(np.float32, MEASURES)
    route_points_added: Array = array(np.float32, MEASURES)
    shortfall_added: Array = array(np.float32, MEASURES)
    spare_trains: Array = array(np.float32, MEASURES)
    most_missing_of_a_color: Array = array(np.float32, MEASURES)
    turns_in_hand: Array = array(np.float32, MEASURES)
    overruns_trains: float
    short_routes: float
    gray_trains: float
    hard_routes: float
    planned_longest_gain: float
    dead_end_risk: float
    """Open tickets' ends, each weighted by how few routes lead there."""
