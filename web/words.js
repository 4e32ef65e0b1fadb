// Every text of the page, in each of the app's languages.

import { recall } from "./dom.js";

/** @import { Terms } from "./protocol" */

/** In the order of each text's versions. */
export const LANGUAGES = /** @type {const} */ ([
  { code: "en", name: "English" },
  { code: "zh-CN", name: "简体中文" },
]);

/** @type {Record<string, [string, string]>} */
const TEXTS = {
  gomoku: ["Gomoku", "五子棋"],
  language: ["Language", "语言"],
  sound: ["Sound", "声音"],
  reconnecting: ["The connection is lost. Trying again…", "连接已断开，正在重连……"],
  "new-game": ["Play a friend", "和朋友下"],
  "your-name": ["Your name", "你的名字"],
  rule: ["Rule", "规则"],
  opening: ["Opening", "开局"],
  size: ["Board size", "棋盘大小"],
  colour: ["Your colour", "你执哪方"],
  clock: ["Clock", "棋钟"],
  who: ["Who can join", "谁能加入"],
  private: ["With the link", "有链接的人"],
  public: ["Anyone here", "这里的任何人"],
  minutes: ["Minutes each", "每方分钟数"],
  increment: ["Increment, seconds", "每手加秒"],
  seconds: ["Seconds a move", "每手秒数"],
  create: ["Create a game", "创建对局"],
  black: ["Black", "黑方"],
  white: ["White", "白方"],
  random: ["Random", "随机"],
  "clock-none": ["No clock", "不计时"],
  "clock-game": ["For the game", "每局限时"],
  "clock-move": ["For a move", "每手限时"],
  "each-move": ["{0} s a move", "每手 {0} 秒"],
  "whole-game": ["{0} min", "{0} 分钟"],
  "with-increment": ["{0} min + {1} s", "{0} 分钟 + {1} 秒"],
  "rule-freestyle": ["Freestyle", "无禁手"],
  "rule-standard": ["Standard", "标准"],
  "rule-renju": ["Renju", "连珠"],
  "rule-caro": ["Caro", "Caro"],
  "rule-caro-exact": ["Exact Caro", "Caro（恰五）"],
  "opening-free": ["Free", "自由开局"],
  "opening-pro": ["Pro", "Pro"],
  "opening-long-pro": ["Long Pro", "Long Pro"],
  "opening-swap": ["Swap", "三手交换"],
  "opening-swap1": ["Swap1", "一手交换"],
  "opening-swap2": ["Swap2", "Swap2"],
  "opening-rif": ["RIF", "RIF"],
  "opening-yamaguchi": ["Yamaguchi", "山口"],
  "opening-soosyrv8": ["Soosyrv-8", "索索夫-8"],
  "opening-taraguchi10": ["Taraguchi-10", "塔拉山口-10"],
  "your-games": ["Your games", "你的对局"],
  "open-games": ["Open challenges", "等待对手的对局"],
  "live-games": ["Live games", "正在进行的对局"],
  "none-now": ["None just now.", "暂时没有。"],
  continue: ["Continue", "继续"],
  join: ["Join", "加入"],
  watch: ["Watch", "观战"],
  someone: ["Someone", "无名棋手"],
  "all-games": ["See all games", "查看所有对局"],
  board: ["Board", "棋盘"],
  "board-keys": [
    "The arrow keys move over the points, and Enter plays one. Or type a point, such as h8, and press Enter.",
    "用方向键移动，按回车落子。也可以输入坐标，如 h8，再按回车。",
  ],
  "holds-black": ["a black stone", "黑子"],
  "holds-white": ["a white stone", "白子"],
  "holds-barred": ["not allowed", "不能落子"],
  "holds-nothing": ["empty", "空位"],
  you: ["You", "你"],
  player: ["Player {0}", "棋手 {0}"],
  "free-seat": ["Free seat", "空位"],
  away: ["away", "已离线"],
  waiting: ["Waiting for a friend", "等待朋友加入"],
  invite: [
    "Send this link to a friend. The first to open it takes the free seat, and anyone after that watches.",
    "把这个链接发给朋友。第一个打开的人入座，之后的人观战。",
  ],
  link: ["Link to the game", "对局链接"],
  copy: ["Copy", "复制"],
  copied: ["Copied", "已复制"],
  withdraw: ["Cancel the game", "取消对局"],
  "your-move": ["Your move", "轮到你了"],
  thinking: ["{0} is thinking…", "{0} 正在思考……"],
  play: ["Play {0}", "下在 {0}"],
  "duty-place-black": ["Place a black stone", "请摆一颗黑子"],
  "duty-place-white": ["Place a white stone", "请摆一颗白子"],
  "duty-choose": ["Choose your colour", "请选择黑白"],
  "duty-declare": ["Declare a number", "请指定打点数"],
  "duty-offer": ["Offer a fifth move", "请给出第五手打点"],
  "duty-pick": ["Pick the fifth move", "请选定第五手"],
  "detail-anywhere": ["It may go anywhere.", "位置不限。"],
  "detail-marked": ["It goes on one of the marked points.", "须下在标出的点上。"],
  "detail-choose": ["You play the colour that you take.", "此后你就执所选的一方。"],
  "detail-declare": [
    "Black will have to offer this many fifth moves. More of them favour White.",
    "黑方将要给出这么多个第五手打点。打点越多，对白方越有利。",
  ],
  "detail-offer": [
    "{0} of {1} are on the board. White keeps one, and no two may mirror each other.",
    "已给出 {0} 个，共需 {1} 个。白方将保留其中一个；打点不得互相对称。",
  ],
  "detail-pick": [
    "One of Black's offers stays, and the others go.",
    "保留黑方的一个打点，其余拿掉。",
  ],
  "waive-choose-or-place": ["Add two stones", "再摆两子"],
  "waive-choose-or-offer": ["Offer ten fifth moves", "第五手打十个点"],
  "step-pass": ["Pass", "停一手"],
  "step-take-black": ["Take Black", "执黑"],
  "step-take-white": ["Take White", "执白"],
  "step-waive": ["No choice", "不选"],
  "step-declare": ["Declare {0}", "指定 {0} 个"],
  "step-offer": ["Offer {0}", "打点 {0}"],
  "step-resign": ["Resigned", "认输"],
  "step-time": ["Out of time", "超时"],
  "step-draw": ["Draw agreed", "议和"],
  taken: ["{0} is taken.", "{0} 已有棋子。"],
  barred: ["The opening rule does not allow {0} now.", "按开局规则，现在不能下在 {0}。"],
  "foul-overline": [
    "{0} is forbidden: an overline, six or more in a row.",
    "{0} 是禁手：长连，即六子以上相连。",
  ],
  "foul-double-four": ["{0} is forbidden: a double four.", "{0} 是禁手：四四。"],
  "foul-double-three": ["{0} is forbidden: a double three.", "{0} 是禁手：三三。"],
  resign: ["Resign", "认输"],
  "really-resign": ["Resign this game?", "确定认输吗？"],
  "yes-resign": ["Yes, resign", "确定认输"],
  "play-on": ["Play on", "继续下"],
  "offer-draw": ["Offer a draw", "提议和棋"],
  "offer-takeback": ["Take back", "请求悔棋"],
  "offer-rematch": ["Rematch", "换先再战"],
  "offers-draw": ["{0} offers a draw.", "{0} 提议和棋。"],
  "offers-takeback": ["{0} asks to take a move back.", "{0} 请求悔棋。"],
  "offers-rematch": ["{0} offers a rematch.", "{0} 想再下一局。"],
  "offer-sent": ["Waiting for an answer…", "等待对方回答……"],
  declined: ["The offer is declined.", "对方拒绝了。"],
  accept: ["Accept", "同意"],
  decline: ["Decline", "拒绝"],
  "claim-in": [
    "The other player has lost the connection. You can claim the game in {0}.",
    "对方已断线。{0} 后你可以判对方负。",
  ],
  "claim-now": ["The other player is still away.", "对方仍未回来。"],
  claim: ["Claim the win", "判对方负"],
  "you-won": ["You won", "你赢了"],
  won: ["{0} won", "{0} 获胜"],
  drawn: ["Draw", "和棋"],
  "ending-five": ["Five in a row.", "五子连珠。"],
  "ending-resignation": ["{0} resigned.", "{0}认输。"],
  "ending-time": ["{0} ran out of time.", "{0}超时。"],
  "ending-abandoned": ["{0} left the game.", "{0}离开了对局。"],
  "ending-agreed": ["The players agreed to it.", "双方同意和棋。"],
  "ending-exhausted": [
    "The board is full, or both players passed.",
    "棋盘已满，或双方都停了一手。",
  ],
  "next-game": ["Next game", "下一局"],
  download: ["Download SGF", "下载 SGF"],
  moves: ["Moves", "着法"],
  "move-of": ["Move {0} of {1} {2}", "第 {0} 手，共 {1} 手 {2}"],
  first: ["First", "开头"],
  back: ["Back", "后退"],
  forward: ["Forward", "前进"],
  last: ["Last", "结尾"],
  chat: ["Chat", "聊天"],
  message: ["Message", "消息"],
  send: ["Send", "发送"],
  mute: ["Mute", "屏蔽"],
  unmute: ["Show", "显示"],
  "error-no-such-game": [
    "There is no such game here. It may have been cancelled, or have expired.",
    "这里没有这局棋，它可能已被取消或已过期。",
  ],
  "error-not-your-turn": ["It is not your turn.", "还没轮到你。"],
  "error-illegal": ["The rules do not allow that move.", "规则不允许这样下。"],
  "error-not-allowed": ["That is not possible now.", "现在不能这样做。"],
  "error-too-fast": ["That was too fast. Wait a moment.", "操作太快了，请稍等。"],
  "error-full": [
    "There is no room for another game or spectator. Finish a game, or try again later.",
    "对局或观战人数已满。请先下完一局，或稍后再试。",
  ],
  "error-storage": [
    "The host cannot save games just now. The clocks are stopped.",
    "主机暂时无法保存对局，棋钟已停。",
  ],
  "error-version": ["This page is out of date. Please reload it.", "页面已过期，请刷新。"],
};

const wanted = (recall("language") ?? navigator.language).slice(0, 2);
export const language = LANGUAGES.find(({ code }) => code.startsWith(wanted)) ?? LANGUAGES[0];

/**
 * A text with its gaps filled. Empty if there is none of that name.
 * @param {string} name
 * @param {(string | number)[]} values
 */
export function say(name, ...values) {
  const text = TEXTS[name]?.[LANGUAGES.indexOf(language)] ?? "";
  return text.replace(/\{(\d)\}/g, (_, place) => String(values[Number(place)]));
}

/** @param {Terms} terms */
export function describeTerms({ rule, size, opening, clock }) {
  const minutes = Math.round((clock?.total ?? 0) / 6) / 10;
  const forGame =
    clock && say(clock.increment ? "with-increment" : "whole-game", minutes, clock.increment);
  const time = clock?.each_move ? say("each-move", clock.total) : forGame;
  const parts = [
    say(`rule-${rule}`),
    `${size}×${size}`,
    opening !== "free" && say(`opening-${opening}`),
    time,
  ];
  return parts.filter(Boolean).join(" · ");
}
