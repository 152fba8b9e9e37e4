import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  restComing: ["Still downloading. What you asked for will follow.", "仍在下载，完成后即执行你的操作。"],
  catchingUp: ["Downloaded. Catching up with the run so far.", "下载完成，正在追上目前的进度。"],
  restUnreachable: [
    "The rest of Boundless could not be downloaded. Check your connection: the page will keep trying.",
    "无法下载 Boundless 的其余部分。请检查网络连接，页面会继续重试。",
  ],
  demoName: ["Four glider guns", "四门滑翔机枪"],
  demoAbout: [
    "Four of Bill Gosper's glider guns, round a pulsar. Their gliders travel for ever.",
    "四门高斯帕滑翔机枪环绕着一颗脉冲星，射出的滑翔机将永远飞行。",
  ],
  welcomeTitle: ["Conway's Game of Life", "康威生命游戏"],
  welcome: [
    "Cells live or die by counting their neighbours. All of this comes from three small rules.",
    "细胞的生死只取决于邻居的数量。眼前的一切都来自三条简单的规则。",
  ],
  showMe: ["Show me", "带我看看"],
  tour: ["Learn the rules", "学习规则"],
  dismiss: ["Dismiss the introduction", "关闭介绍"],
  progress: ["{step} of {steps}", "{step} / {steps}"],
  step: ["Step", "前进一代"],
  play: ["Play", "播放"],
  next: ["Next", "下一步"],
  addIt: ["Add it", "放上去"],
  browse: ["See more patterns", "浏览更多图案"],
  again: ["Start again", "重新开始"],
  changed: [
    "These are no longer the lesson's cells. Play with them, or start again.",
    "这些已经不是本课的细胞了。可以随意试试，或重新开始。",
  ],
  lonelyTitle: ["Too few neighbours", "邻居太少"],
  lonely: [
    "A cell's neighbours are the eight squares round it. With fewer than two alive, it dies. Take a step.",
    "细胞的邻居是它周围的八个格子。活邻居少于两个，它就会死亡。前进一代试试。",
  ],
  lonelyDone: [
    "The lonely cells are gone. Each cell of the square has three neighbours, so it lives on.",
    "孤单的细胞消失了。方块中的每个细胞都有三个邻居，所以活了下来。",
  ],
  birthTitle: ["Exactly three", "恰好三个"],
  birth: [
    "An empty square with exactly three neighbours comes alive. Add a cell in the marked square.",
    "空格子恰有三个活邻居时，会诞生新细胞。请在标出的格子里放一个细胞。",
  ],
  birthReady: [
    "Now the two marked squares each touch three cells. Take a step.",
    "现在标出的两个格子各与三个细胞相邻。前进一代试试。",
  ],
  birthMissed: [
    "Nothing was born, because no square had three neighbours. Start again, and add a cell first.",
    "没有格子恰有三个活邻居，所以没有新细胞诞生。请重新开始，先放一个细胞。",
  ],
  birthWrong: [
    "This lesson needs three cells in a row: the first two, and one in the marked square.",
    "本课需要三个细胞排成一行：原有的两个，加上标出的格子里的一个。",
  ],
  birthDone: [
    "Two cells were born, and the lonely ends died. This shape blinks for ever.",
    "两个新细胞诞生，孤单的两端死去。这个图案会永远来回翻转。",
  ],
  crowdTitle: ["Too many neighbours", "邻居太多"],
  crowd: [
    "With more than three neighbours, a cell dies. The middle one has four. Take a step.",
    "活邻居多于三个，细胞也会死亡。中间的细胞有四个邻居。前进一代试试。",
  ],
  crowdDone: [
    "The middle died, and the four corners were born. You now know every rule.",
    "中间的细胞死去，四个角上诞生了新细胞。规则就这么多。",
  ],
  gliderTitle: ["And then it moves", "然后，它动了起来"],
  glider: ["Nothing in the rules mentions movement. Press Play.", "规则里没有一条提到移动。按下播放看看。"],
  gliderDone: [
    "This is a glider. Draw something in its way, or see what others have found.",
    "这就是滑翔机。在它的路上画点什么，或者看看别人的发现。",
  ],
  gliderChanged: [
    "Whatever you draw follows the same three rules. Go on, or see what others have found.",
    "你画下的一切都遵循同样的三条规则。继续试试，或者看看别人的发现。",
  ],
});
