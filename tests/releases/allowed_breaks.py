"""What a later version does differently, where a program written against a release could notice.

Each has a heading in `CHANGELOG.md`, with the step to take.
"""

from typing import NamedTuple


class Break(NamedTuple):
    heading: str
    shown_by: str
    """The test that holds the new behaviour."""
    in_openapi: tuple[str, ...] = ()
    """What `breaks.py` finds of it. Most breaks are in behaviour, and leave the schemas whole."""
    in_engine: tuple[str, ...] = ()
    """The names under `games.engine` that are no longer public, as patterns for `fnmatch`."""


ALLOWED = [
    Break(
        "A child's friend code answers 202",
        "test_a_code_makes_a_request_of_which_each_guardian_is_told_once",
    ),
    Break("A child sees approved names", "test_a_friends_new_name_never_reaches_a_child"),
    Break("A guest sees generated names", "test_a_guest_sees_a_stranger_under_the_generated_name"),
    Break("A block covers both families", "test_a_block_keeps_a_whole_family_from_a_child"),
    Break(
        "A deactivated guardian's children play only within the family",
        "test_a_ban_holds_for_the_children_of_whoever_is_banned",
    ),
    Break("Only family and friends reach a child", "test_a_stranger_sees_no_childs_record"),
    Break(
        "Ending a friendship replaces your friend code",
        "test_whoever_you_unfriend_cannot_come_back_with_your_old_code",
    ),
    Break(
        "A declined rematch is not offered again",
        "test_a_rematch_that_was_declined_is_not_offered_again",
    ),
    Break("Quick match seats you only on your terms", "test_quick_match_passes_over_other_terms"),
    Break("Public lobbies merge by themselves", "test_two_half_full_lobbies_become_one_match"),
    Break("A host has at most 10 public lobbies", "test_a_host_has_only_so_many_public_lobbies"),
    Break(
        "Nobody on vacation joins a public or rated match",
        "test_no_way_into_a_public_or_rated_match_is_open_on_vacation",
    ),
    Break(
        "A lobby that is not on offer cannot be joined by its id",
        "test_a_host_must_have_been_seen_within_the_lobbys_clock",
    ),
    Break(
        "Changing an address needs the password", "test_any_change_of_address_needs_the_password"
    ),
    Break(
        "Verifying an address needs the token or the password",
        "test_verifying_takes_the_token_or_the_password_as_well_as_the_link",
    ),
    Break(
        "An unverified address resets no guardian's password",
        "test_an_unverified_address_resets_no_guardians_password",
    ),
    Break(
        "A child's token ends with the guardian's password",
        "test_a_token_that_needed_no_password_ends_with_the_guardians_own",
    ),
    Break(
        "A guardian with no password must have just signed in",
        "test_with_no_password_a_fresh_sign_in_stands_in_for_it",
    ),
    Break("The filter hides existing names", "test_a_new_blocked_word_applies_to_names_that_exist"),
    Break("The inbox leaves out what no longer holds", "test_the_inbox_holds_what_is_true_once"),
    Break(
        "The device that moved gets no badge push",
        "test_the_phone_that_moved_gets_no_badge_push_for_that",
    ),
    Break(
        "An account has at most 50 devices", "test_a_device_too_many_signs_out_the_one_longest_idle"
    ),
    Break("Webhook events come several at a time", "test_a_slow_receiver_delays_no_other"),
    Break(
        "A server that others can reach needs `EMAIL_URL`",
        "test_a_public_server_does_not_print_mail",
    ),
    Break("Compose has no default password", "test_the_databases_password_has_no_default"),
    Break(
        "Compose must be 2.24 or later",
        "test_a_misspelt_name_reaches_the_server_which_warns_of_it_alone",
    ),
    Break(
        "An https address needs `TURNPOST_PROXIES`",
        "test_an_https_address_needs_the_number_of_proxies",
    ),
    Break("A weak `SECRET_KEY` is refused", "test_a_bad_variable_stops_the_start_with_one_line"),
    Break(
        "No process runs on another version's schema", "test_nothing_serves_on_an_earlier_schema"
    ),
    Break("A mail password goes over TLS", "test_the_password_is_kept_from_a_server_without_tls"),
    Break("SQLite's files are closed to other users", "test_other_users_cannot_read_sqlites_files"),
    Break("HSTS does not ask for preloading", "test_hsts_does_not_ask_to_be_preloaded"),
    Break(
        "Signing out everywhere spares a guest's device",
        "test_signing_out_everywhere_spares_the_only_way_in",
    ),
    Break(
        "A faulty catalog stops the start",
        "test_a_mistake_names_its_file_at_the_start_and_in_the_check",
    ),
    Break(
        "A saved locale that is not on offer gives way to the header",
        "test_a_preference_comes_before_the_header",
    ),
    Break(
        "A sign-in key that cannot be looked up gives 503",
        "test_a_new_key_waits_for_the_cool_down_and_a_withdrawn_one_ends",
    ),
    Break(
        "A network has at most 2,000 streams in each web worker",
        "test_a_network_has_only_so_many_streams",
    ),
    Break(
        "A plan is played and dropped by kind of question",
        "test_a_defence_that_fails_leaves_the_turn",
    ),
    Break(
        "Only part of `games.engine` is public",
        "test_the_reference_lists_what_the_engine_exports",
        in_engine=(
            "automation:*",
            "chance:*",
            "codec:*",
            "common_events:*",
            "contract:OptionsT",
            "errors:BrokenGame",
            "language:Translator",
            "language:listed_in_english",
            "language:set_translator",
            "messages:Audience",
            "messages:Message",
            "messages:MessageT",
            "messages:StateT",
            "messages:T",
            "messages:audiences",
            "messages:show_action",
            "messages:show_event",
            "messages:tag_of",
            "narration:*",
            "play:COMMON_EVENTS",
            "play:T",
            "play:evolve",
            "runner:*",
            "server_actions:*",
            "snapshot:Departure",
            "snapshot:Question",
            "snapshot:Snapshot*",
            "snapshot:TableT",
            "snapshot:WayOut",
            "telling:listed",
            "telling:plain_clause",
            "telling:plain_picture",
            "telling:sentences",
        ),
    ),
    Break(
        "Only matches that were played out settle a rating",
        "test_twenty_who_move_a_few_times_and_resign_put_nobody_on_it",
    ),
    Break(
        "Leaving a rated match before each person has moved calls it off",
        "test_leaving_a_rated_match_early_calls_it_off",
    ),
    Break(
        "The SDKs need `X-Request-ID`, and have new errors",
        "test_a_portal_does_not_answer_a_read_or_a_move",
    ),
    Break("Conformance checks more", "test_an_unlisted_event_is_caught_though_no_match_reaches_it"),
]
