#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "plot/key_cursor.h"
#include "plot/plotting.h"

namespace converge {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using Key = KeyCommand::Kind;
using Sequel = Gesture::Sequel;

// A figure from 0 to 10 both ways, worked as the page works it.
struct Desk {
  explicit Desk(Figure frame) {
    frame.x.range = frame.y.range = Interval{0, 10};
    figure = shown(frame);
  }

  Plot plot() { return {measure, figure, kPlace, {.viewport = hand.heldViewport("")}}; }
  Vec2 at(Vec2 values) { return plot().viewport().at(values.x, values.y); }

  std::vector<Gesture> drag(Vec2 from, const std::vector<Vec2>& through) {
    hand.press(plot(), at(from), kMouse);
    for (const Vec2 to : through) hand.move(plot(), std::array{at(to)}, figure.view);
    hand.release(plot(), false, figure.view);
    return hand.takeGestures();
  }

  std::vector<Gesture> type(std::initializer_list<Key> keys) {
    for (const Key key : keys) {
      const Vec2 by = key == Key::Move ? at({1, 0}) - at({0, 0}) : Vec2{};
      spoken = cursor.obey({"", key, by}, plot(), hand, figure.view);
    }
    return hand.takeGestures();
  }

  Monospace measure;
  ShownFigure figure;
  Hand hand;
  KeyCursor cursor;
  std::string spoken;
};

void expectGestures(const std::vector<Gesture>& made, const std::vector<Gesture>& expected) {
  ASSERT_EQ(made.size(), expected.size());
  for (std::size_t i = 0; i < made.size(); ++i) {
    EXPECT_EQ(made[i].name, expected[i].name);
    EXPECT_EQ(made[i].sequel, expected[i].sequel);
    EXPECT_THAT(made[i].arguments, Pointwise(DoubleNear(0.03), expected[i].arguments));
  }
}

Gesture action(const char* name, Numbers arguments, Sequel sequel = Sequel::None) {
  return {Gesture::Kind::Action, name, std::move(arguments), sequel};
}

Figure withPoints() {
  const ErrorBars bars{.x = {2, 6}, .y = {3, 7}, .rows = {4, 9}, .dragAction = "move"};
  return {.layers = {{.mark = bars}, {.mark = Line{{6.1, 9}, {7, 9}}}}, .tapAction = "add"};
}

TEST(Hand, DragsAPointUnderALineAndKeepsItInTheFigure) {
  Desk desk(withPoints());
  expectGestures(desk.drag({6.1, 7}, {{5.1, 5}, {14, 5}}),
                 {action("move", {1, 5, 5}), action("move", {1, 10, 5}, Sequel::Replaces)});
  EXPECT_EQ(desk.figure.view, View{});
}

TEST(Hand, TapsPaperOffersRowsAndPans) {
  Desk desk(withPoints());
  expectGestures(desk.drag({2.25, 3}, {}), {action("add", {2.25, 3})});
  const auto onPoint = desk.drag({2, 3}, {});
  ASSERT_EQ(onPoint.size(), 1U);
  EXPECT_EQ(onPoint[0].kind, Gesture::Kind::Row);
  EXPECT_EQ(onPoint[0].arguments[0], 4);
  expectGestures(desk.drag({-0.3, 5}, {}), {});
  expectGestures(desk.drag({8, 2}, {{7, 2}}), {});
  EXPECT_NEAR(desk.figure.view.x->low, 1, 1e-9);
}

TEST(Hand, MovesAHandleByTwoClicksUnlessItIsPutBack) {
  Desk desk({.layers = {{.mark = Handle{2, 3, "start", "start"}}}, .tapAction = "add"});
  expectGestures(desk.drag({2, 3}, {}), {});
  expectGestures(desk.drag({7, 8}, {}), {action("start", {7, 8})});
  for (int click = 0; click < 2; ++click) expectGestures(desk.drag({2, 3}, {}), {});
  expectGestures(desk.drag({7, 8}, {}), {action("add", {7, 8})});
}

TEST(Hand, MovesARowByClicksOnlyWhenAskedTo) {
  Desk desk(withPoints());
  EXPECT_EQ(desk.drag({6, 7}, {}).at(0).arguments.at(3), 1);
  expectGestures(desk.drag({4, 4}, {}), {action("add", {4, 4})});
  desk.drag({6, 7}, {});
  desk.hand.liftOffered();
  expectGestures(desk.drag({4, 4}, {}), {action("move", {1, 4, 4})});
}

TEST(Hand, MovesANodeThatIsClickedAgain) {
  Desk desk({.layers = {{.mark = Network{.x = {1, 4}, .y = {1, 8}, .editable = true}}}});
  for (int click = 0; click < 2; ++click) expectGestures(desk.drag({4, 8}, {}), {});
  expectGestures(desk.drag({6, 2}, {}), {action(network_action::kMoveNode, {1, 6, 2})});
}

TEST(Hand, DrawsPiecesThatJoinAndADotForAClick) {
  Desk desk({.strokeAction = "draw"});
  expectGestures(desk.drag({1, 1}, {{2, 1}, {2.01, 1}, {2, 4}}),
                 {action("draw", {1, 1, 2, 1}), action("draw", {2, 1, 2, 4}, Sequel::Adds)});
  expectGestures(desk.drag({5, 6}, {}), {action("draw", {5, 6, 5, 6})});
}

TEST(Hand, LeavesAFingerThatStartsUpwardsToScrollThePage) {
  Desk desk(withPoints());
  desk.hand.press(desk.plot(), desk.at({8, 2}), kFinger);
  desk.hand.move(desk.plot(), std::array{desk.at({8.2, 3})}, desk.figure.view);
  desk.hand.release(desk.plot(), false, desk.figure.view);
  EXPECT_EQ(desk.figure.view, View{});
  expectGestures(desk.hand.takeGestures(), {});
}

TEST(Hand, HoldsTheAxesStillUntilItLetsGo) {
  Desk desk(withPoints());
  const Vec2 before = desk.at({6, 7});
  desk.hand.press(desk.plot(), before, kMouse);
  desk.figure.frame.x.range = Interval{0, 100};
  EXPECT_EQ(desk.at({6, 7}), before);
  desk.hand.letGo();
  EXPECT_LT(desk.at({6, 7}).x, before.x - 100);
}

TEST(KeyCursor, MovesAddsAndOffersPoints) {
  Desk desk(withPoints());
  expectGestures(desk.type({Key::Show, Key::Move, Key::Click}), {action("add", {6, 5})});
  desk.type({Key::Previous});
  EXPECT_THAT(desk.spoken, HasSubstr("Row 10"));
  EXPECT_EQ(desk.type({Key::Click}).at(0).arguments[0], 9);
  expectGestures(desk.type({Key::Next, Key::Hold, Key::Move, Key::Move, Key::Hold, Key::Move}),
                 {action("move", {0, 3, 3}), action("move", {0, 4, 3}, Sequel::Replaces)});
}

TEST(KeyCursor, Draws) {
  Desk desk({.strokeAction = "draw"});
  expectGestures(desk.type({Key::Show, Key::Hold, Key::Move, Key::Move, Key::Hold, Key::Move}),
                 {action("draw", {5, 5, 6, 5}), action("draw", {6, 5, 7, 5}, Sequel::Adds)});
}

TEST(KeyCursor, EditsANetwork) {
  using namespace network_action;
  Desk desk({.layers = {{.mark = Network{.x = {1, 4}, .y = {1, 8}, .editable = true}}}});
  expectGestures(
      desk.type({Key::Next, Key::Click, Key::Next, Key::Click, Key::Remove, Key::Move, Key::Click}),
      {action(kToggleLink, {0, 1}), action(kRemoveNode, {1}), action(kAddNode, {5, 8})});
}

}  // namespace
}  // namespace converge
