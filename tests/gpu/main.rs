//! The engines' contract, on a graphics adapter, which may be only software. These tests are ignored
//! without the feature `gpu` or an adapter, unless `BOUNDLESS_NEEDS_GPU` is set.

#[macro_use]
#[path = "../support/optional.rs"]
mod optional;

mod contract;
mod faults;
mod stand_in;

#[allow(dead_code)]
#[path = "../engines/naive.rs"]
mod naive;
#[allow(dead_code)]
#[path = "../engines/reference.rs"]
mod reference;
#[allow(dead_code)]
#[path = "../engines/support.rs"]
mod support;

use contract::*;
use faults::*;

fn main() {
    run_if!(stand_in::open().is_some() || std::env::var_os("BOUNDLESS_NEEDS_GPU").is_some();
        every_family_on_every_kind_of_edge_agrees_with_counting_neighbours,
        worlds_of_many_workgroups_agree_with_the_processor,
        a_world_that_travels_in_pieces_arrives_whole,
        the_area_grows_with_the_cells_however_far_from_the_origin,
        play_reads_back_only_a_count_and_the_picture,
        a_workspace_edits_undoes_and_rewinds_on_the_card,
        a_card_that_fails_at_any_moment_loses_nothing,
        a_device_that_is_destroyed_loses_nothing,
        a_card_with_wrong_results_is_never_given_the_cells,
        what_the_card_cannot_hold_runs_elsewhere_with_one_warning,
        the_card_gives_way_under_a_memory_limit_and_returns_under_a_higher_one,
        the_command_runs_on_the_card,
    )
}
